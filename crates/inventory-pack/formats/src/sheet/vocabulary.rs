//! The headings that people and cut-list programs give their columns.

use super::columns::Column::*;
use super::columns::{Entry, Kind, Vocabulary};

pub(crate) const ITEM_LIST: Vocabulary = Vocabulary {
    kind: Kind::Items,
    sure: &[SIDES, QUANTITY, TURNS, ITEM_FIELDS],
    likely: &[OTHER_SIDES, OTHER_QUANTITIES, OTHER_TURNS, NAMES, WOOD, SWITCHES, GAME_FIELDS],
};

pub(crate) const CUT_LIST: Vocabulary = Vocabulary {
    kind: Kind::Parts,
    sure: &[SAWN_SIZES, SIDES, QUANTITY, TURNS],
    likely: &[
        OTHER_SIDES,
        OTHER_QUANTITIES,
        OTHER_TURNS,
        NAMES,
        PART_FIELDS,
        WOOD,
        SWITCHES,
        SAW_FIELDS,
    ],
};

pub(super) const STOCK: Vocabulary = Vocabulary {
    kind: Kind::Containers,
    sure: &[SIDES, STOCK_FIELDS, CONTAINER_FIELDS],
    likely: &[OTHER_SIDES, OTHER_QUANTITIES, OTHER_STOCK_FIELDS, NAMES, WOOD, SWITCHES],
};

pub(crate) const SHEETS: Vocabulary = Vocabulary {
    kind: Kind::Sheets,
    sure: &[SIDES, STOCK_FIELDS],
    likely: &[OTHER_SIDES, OTHER_QUANTITIES, OTHER_STOCK_FIELDS, NAMES, WOOD, SWITCHES, SAW_FIELDS],
};

const SIDES: &[Entry] =
    &[(Width, &["width", "w"]), (Height, &["height", "h"]), (Length, &["length", "len", "l"])];

/// Beside the finished sizes, these are the ones to saw.
const SAWN_SIZES: &[Entry] = &[
    (Length, &["lengthraw", "rawlength", "cutlength", "cuttinglength"]),
    (Width, &["widthraw", "rawwidth", "cutwidth", "cuttingwidth"]),
    (Thickness, &["thicknessraw", "rawthickness", "cuttingthickness"]),
];

const OTHER_SIDES: &[Entry] = &[
    (Length, &["partlength", "panellength", "sheetlength", "itemlength"]),
    (Width, &["partwidth", "panelwidth", "sheetwidth", "itemwidth"]),
    (Height, &["partheight", "panelheight", "sheetheight", "itemheight"]),
    (Length, &["länge", "laenge", "longueur", "largo", "lunghezza", "lengte", "długość", "длина"]),
    (Width, &["breite", "largeur", "ancho", "larghezza", "breedte", "szerokość", "ширина"]),
    (Height, &["höhe", "hoehe", "hauteur", "alto", "altezza", "hoogte", "wysokość", "высота"]),
];

const QUANTITY: &[Entry] = &[(Copies, &["copies", "qty", "quantity", "count", "maxcopies"])];

const OTHER_QUANTITIES: &[Entry] = &[
    (Copies, &["totalquantity", "totalqty", "quantitytotal", "qtytotal", "totalcount"]),
    (Copies, &["pcs", "pieces", "qnty", "quant", "noofpieces", "noofparts", "nooff"]),
    (Copies, &["numberofpieces", "numberofparts", "partqty", "partcount", "maxqty", "qtymax"]),
    (Copies, &["anzahl", "stück", "stk", "menge", "quantité", "quantite", "qté", "cantidad"]),
    (Copies, &["quantità", "aantal", "antal", "ilość", "количество", "колво"]),
    (Copies, &["amount"]),
];

const TURNS: &[Entry] = &[
    (Rotate, &["rotate", "rotation", "rotatable", "canrotate", "allowrotation"]),
    (Oriented, &["oriented"]),
];

const OTHER_TURNS: &[Entry] = &[
    (Rotate, &["allowrotate", "rotationallowed", "mayrotate", "canturn", "drehbar"]),
    (Oriented, &["norotate", "norotation", "lockrotation", "rotationlocked"]),
];

const ITEM_FIELDS: &[Entry] = &[
    (Name, &["name", "item", "itemname", "part", "partname", "label"]),
    (Id, &["id", "itemid"]),
    (Profit, &["profit", "value", "price"]),
    (Weight, &["weight", "wt", "mass"]),
    (MinCopies, &["mincopies", "copiesmin", "min", "minimum", "minqty", "minquantity"]),
    (MinCopies, &["qtymin", "quantitymin", "countmin", "qtyminimum", "quantityminimum"]),
    (Required, &["required"]),
];

const GAME_FIELDS: &[Entry] = &[(Tags, &["tags", "tag"]), (Stack, &["stack"])];

const NAMES: &[Entry] = &[
    (Name, &["name", "partname", "itemname", "panelname"]),
    (Name, &["label", "designation", "désignation", "names"]),
    (Name, &["part", "bezeichnung", "nom", "nombre", "nome", "naam", "nazwa", "наименование"]),
    (Name, &["description", "partdescription"]),
    (Name, &["item"]),
];

const PART_FIELDS: &[Entry] =
    &[(Id, &["id", "partid", "itemid"]), (Id, &["no", "nr", "partno", "partnumber", "pos", "ref"])];

const WOOD: &[Entry] = &[
    (Material, &["material", "materialname", "materials"]),
    (
        Material,
        &["werkstoff", "matière", "matériau", "materiale", "materiaal", "materiał", "материал"],
    ),
    (Material, &["materialtype", "materialcode", "sheetmaterial", "species", "wood", "mat"]),
    (Thickness, &["thickness", "thick", "thk", "materialthickness"]),
    (
        Thickness,
        &["dicke", "stärke", "épaisseur", "espesor", "spessore", "dikte", "grubość", "толщина"],
    ),
    (Grain, &["grain", "graindirection", "graindir", "hasgrain", "grained", "woodgrain"]),
    (Grain, &["maserung", "faserrichtung", "sensdufil", "veta", "venatura", "nerf"]),
];

const SWITCHES: &[Entry] = &[
    (Enabled, &["enabled", "enable", "include", "included"]),
    (Disabled, &["disabled", "exclude", "excluded", "skip", "ignore"]),
];

/// Headings that are clear only in a workshop.
const SAW_FIELDS: &[Entry] =
    &[(Thickness, &["t"]), (Enabled, &["active"]), (Grain, &["orientation", "orientationlock"])];

const STOCK_FIELDS: &[Entry] = &[
    (Copies, &["copies", "qty", "quantity", "count", "stock", "instock", "available", "onhand"]),
    (Cost, &["cost", "price", "unitcost", "unitprice"]),
    (Margin, &["margin", "trim"]),
];

const CONTAINER_FIELDS: &[Entry] = &[
    (Name, &["name", "container", "containername", "sheet", "sheetname", "bin", "label"]),
    (Id, &["id", "containerid", "sheetid"]),
    (Accepts, &["accepts", "accept", "acceptedtags"]),
    (MaxWeight, &["maxweight", "maximumweight", "weightlimit", "maxload"]),
];

const OTHER_STOCK_FIELDS: &[Entry] = &[
    (Name, &["sheet", "sheetname"]),
    (Copies, &["qtyinstock", "qtyavailable", "qtyonhand", "sheets", "bestand"]),
    (
        Cost,
        &["pricepersheet", "costpersheet", "sheetprice", "sheetcost", "pricesheet", "costsheet"],
    ),
    (
        Cost,
        &["priceeach", "costeach", "preis", "prix", "precio", "prezzo", "prijs", "cena", "цена"],
    ),
    (Margin, &["edgetrim", "trimcut"]),
];

/// Words in an unread heading which suggest that it holds a field. One that ends in `*` is a stem.
pub(super) const HINTS: &[Entry] = &[
    (Copies, &["qty*", "quantit*", "count", "pcs", "pieces", "copies", "amount", "needed"]),
    (Enabled, &["enabl*", "disabl*", "active", "includ*", "exclud*", "skip*", "use", "done"]),
    (Grain, &["grain*", "direction", "orient*"]),
    (Rotate, &["rotat*", "turn*"]),
    (Material, &["material*", "species"]),
    (Thickness, &["thick*"]),
    (Stack, &["stack*", "maxstack"]),
    (Cost, &["price*", "cost*"]),
    (Margin, &["trim*"]),
];

/// Stems that mark a column as a remark or as later work on a part, whatever else its heading says.
pub(super) const ASIDES: &[&str] = &[
    "edge",
    "edging",
    "band",
    "groov",
    "hole",
    "note",
    "comment",
    "remark",
    "tag",
    "area",
    "instance",
    "cabinet",
    "room",
    "frontside",
    "backside",
    "kante",
    "chant",
];
