//! What could change a plan stops the reading, and each choice that is offered leads to the plan that it names.

use inventory_pack::formats::{Decision, Question};

use crate::assert_has;
use crate::shop::{inches, lengths, list, metric, parts, sheets};

#[test]
fn a_grain_needs_a_length_and_a_sheet_that_is_the_right_way_round() {
    metric("Height,Width,Grain / 800,400,yes").stops(
        "line 2, cell C2: the part of 400 x 800 may not be turned",
        parts,
        &[
            ("--column length=Height", "1×800x400!"),
            ("--column length=Width", "1×400x800!"),
            ("--part-length longer", "1×800x400!"),
        ],
    );
    let choices = [("--sheet-grain longer", "2500x1250"), ("--sheet-grain first", "1250x2500")];
    let door = || list("l,w,grain / 800,400,yes");
    door().sheet("1250x2500").stops("would run along its shorter side", sheets, &choices);
    door().stock("Width,Height,Qty / 1250,2500,unlimited").stops(
        "stock.csv: line 2",
        sheets,
        &choices,
    );
    // Neither matters without a grain, nor where the file says which way it runs.
    list("Height,Width / 800,400").sheet("1250x2500").gives("1×400x800");
    metric("Height,Width,Grain / 800,400,height").gives("1×800x400!");
    door().stock("Length,Width,Qty / 900,1200,1").gives_sheets("1×900x1200");
    list("Width,Height,Rotate / 400,800,no").stock("Width,Height / 1250,2500").gives("1×400x800!");
}

#[test]
fn an_empty_cell_among_filled_ones_may_mean_several_things() {
    metric("l,w,material,grain / 800,400,Elm,yes / 700,400,,").stops(
        "cell C3: this row has no material",
        parts,
        &[
            ("--fill material=above", "Elm: 1×800x400! 1×700x400!"),
            ("--fill material=Elm", "Elm: 1×800x400! 1×700x400"),
            ("--fill material=none", "Elm: 1×800x400!; 1×700x400"),
        ],
    );
    metric("name,l,w,qty / a,800,400,3 / b,700,400,").stops(
        "no quantity",
        parts,
        &[
            ("--fill copies=1", "3×800x400 1×700x400"),
            ("--fill copies=0", "3×800x400"),
            ("--fill copies=above", "3×800x400 3×700x400"),
        ],
    );
}

#[test]
fn titles_that_name_materials_are_never_passed_over_unasked() {
    let shop = metric("name,l,w / 16mm MDF,, / a,800,400 / 4mm ply,, / b,700,400");
    let choices = [
        ("--sections material", "16mm MDF: 1×800x400; 4mm ply: 1×700x400"),
        ("--sections titles", "1×800x400 1×700x400"),
    ];
    shop.stops("`16mm MDF` has no size", parts, &choices);
    shop.told("skip-unsized", "").stops("`16mm MDF` has no size", parts, &choices);
}

#[test]
fn a_part_must_say_enough_to_find_its_stock() {
    let stock = "l,w,price,material,t / 2500,1250,90,Elm,22 / 2500,1250,20,Elm,4";
    list("l,w,material / 800,400,Elm").stock(stock).stops(
        "the stock has `Elm 22`, `Elm 4`",
        sheets,
        &[("--use Elm=Elm 22", "Elm 22: 2500x1250@90"), ("--use Elm=Elm 4", "Elm 4: 2500x1250@20")],
    );
    list("l,w / 800,400").stock("l,w,price,material / 2500,1250,90,Elm / 2500,1250,20,OSB").stops(
        "the parts name no material",
        sheets,
        &[("--use Elm", "Elm: 2500x1250@90"), ("--use OSB", "OSB: 2500x1250@20")],
    );
    list("l,w / 800,400").stock("l,w,qty,name / 2500,1250,1,Oak 19 / 2000,1000,1,MDF 6").stops(
        "the column `name` may give the material",
        sheets,
        &[
            (
                "--column stock:material=name",
                "the parts name no material or thickness, and the stock has `Oak 19`, `MDF 6`",
            ),
            ("--fill stock:material=none", "1×2500x1250 1×2000x1000"),
        ],
    );
    let lacking = "has no stock of its material and thickness";
    list("l,w,material / 800,400,Elm / 800,400,Yew").stock("l,w,qty / 2500,1250,1").stops(
        "would be counted for each of `Elm`, `Yew`",
        sheets,
        &[
            ("--fill stock:material=Elm", &format!("Elm: 1×2500x1250; row 3 {lacking}")),
            ("--fill stock:material=Yew", &format!("Yew: 1×2500x1250; row 2 {lacking}")),
        ],
    );
}

#[test]
fn numbers_that_cannot_all_be_in_one_unit_stop() {
    let kerf = "seems to be in another unit";
    metric("l,w / 800,400").told("kerf", "3/32").stops(
        kerf,
        lengths,
        &[("--kerf 3/32in", "800 mm on 2500 mm, kerf 2.38125 mm")],
    );
    metric("l,w / 800,400").told("kerf", "0.125").stops(
        kerf,
        lengths,
        &[("--kerf 0.125in", "800 mm on 2500 mm, kerf 3.175 mm")],
    );
    inches("l,w / 30,20").told("kerf", "2.54").stops(
        kerf,
        lengths,
        &[("--kerf 2.54mm", "30 in on 96 in, kerf 0.1 in")],
    );
    inches("l,w / 30,20").told("trim", "12.7").stops(
        "the trim of 12.7",
        lengths,
        &[("--trim 12.7mm", "30 in on 96 in, kerf 1/8 in")],
    );
    let scale = "seem to be in different units";
    metric("l,w / 30 1/2,20").told("kerf", "0").stops(
        scale,
        lengths,
        &[("--unit in --sheet-unit mm", "774.7 mm on 2500 mm, kerf 0 mm")],
    );
    metric("l (in),w (in) / 30,20").told("kerf", "0").stops(
        scale,
        lengths,
        &[
            ("--sheet-unit mm", "762 mm on 2500 mm, kerf 0 mm"),
            ("--sheet-unit in", "30 in on 2500 in, kerf 0 in"),
        ],
    );
    list("l,w / 1800,500").sheet("96x48").told("kerf", "0").stops(
        scale,
        lengths,
        &[
            ("--unit mm --sheet-unit in", "1800 mm on 2438.4 mm, kerf 0 mm"),
            ("--unit in --sheet-unit in", "row 2 is larger than every sheet"),
        ],
    );
    inches("l,w / 6',2").stops(
        "the length 2 has no unit",
        parts,
        &[
            ("--unit in", "1×72x2"),
            (
                "--unit ft",
                "a part of 6 ft x 2 and a sheet of 96 x 48 seem to be in different units",
            ),
        ],
    );
}

#[test]
fn a_row_or_a_column_that_may_count_stops() {
    metric("name,l,w,qty / a,800,400,1 / b,500,300,1 / ,1300,700,2").stops(
        "line 4: this row looks like a total",
        parts,
        &[
            ("--skip-rows 4", "1×800x400 1×500x300"),
            ("--keep-rows 4", "1×800x400 1×500x300 2×1300x700"),
        ],
    );
    metric("name,l,w,note / a,800,400, / Panel,,,hardware / b,500,300,").stops(
        "line 3: another table seems to begin",
        parts,
        &[("--skip-rows 3", "1×800x400 1×500x300"), ("--skip-rows 3-4", "1×800x400")],
    );
    metric("l,w,notes / 800,400,16mm MDF / 500,300,4mm ply").stops(
        "`notes` may give the material",
        parts,
        &[
            ("--column material=notes", "16mm MDF: 1×800x400; 4mm ply: 1×500x300"),
            ("--column note=notes", "1×800x400 1×500x300"),
        ],
    );
    metric("Units needed,l,w,Qty / 3,800,400,2").stops(
        "could each give the quantity",
        parts,
        &[("--column times=Units needed", "6×800x400"), ("--column copies=Qty", "2×800x400")],
    );
    metric("l,w,Exemplare / 800,400,2").stops(
        "may give the quantity",
        parts,
        &[("--column copies=Exemplare", "2×800x400"), ("--column note=Exemplare", "1×800x400")],
    );
    metric("l,w,grain / 800,400,bookmatch").stops(
        "the meaning of `bookmatch` is not known",
        parts,
        &[
            ("--word grain:bookmatch=length", "1×800x400!"),
            ("--word grain:bookmatch=width", "1×400x800!"),
            ("--word grain:bookmatch=no", "1×800x400"),
        ],
    );
}

#[test]
fn a_cell_that_a_spreadsheet_has_spoilt_must_be_mended() {
    metric("l,w,material / 800,400,#N/A").stops(
        "cell C2: the material is the error `#N/A`",
        parts,
        &[],
    );
    inches("l,w,thickness / 30,20,04-Mar").stops(
        "cell C2: the thickness has become the date",
        parts,
        &[],
    );
}

#[test]
fn all_doubts_come_at_once_as_values() {
    let shop = list("l,w,qty,grain / 800,400,2,wavy / 700,400,two,no")
        .stock("l,w,price / 2500,1250,#REF!");
    let error = shop.told("kerf", "1/8").read().unwrap_err();
    assert_has(&error.to_string(), &["`wavy`", "`two`"]);
    let questions: Vec<_> = error.doubts().iter().map(|doubt| doubt.question()).collect();
    assert!(
        matches!(
            questions[..],
            [
                Question::UnknownWord { .. },
                Question::Unreadable { .. },
                Question::Unreadable { .. },
                Question::Kerf { .. }
            ]
        ),
        "{error}"
    );
    let json = serde_json::to_value(&error.doubts()[0]).unwrap();
    assert_eq!(
        (&json["question"]["kind"], &json["places"][0]["row"]),
        (&"unknown_word".into(), &2.into())
    );
    let decisions: Vec<Decision> =
        serde_json::from_value(json["choices"][0]["decisions"].clone()).unwrap();
    assert_eq!(decisions, error.doubts()[0].choices()[0].decisions);
}
