//! Spreadsheets, in and out.

use inventory_pack::formats::{self, DecimalMark, ReadOptions};
use inventory_pack::{Container, Item, Layout, Placement, Problem};

use crate::columns::read;
use crate::{assert_has, assert_refused, load, problem, resaved};

pub(crate) const CLEAN: &str =
    "name,width,height,profit,copies,rotate\ncafé,2.5,3,1200.5,2,yes\nrope,4,1,7,1,no\n";

fn options() -> ReadOptions {
    ReadOptions::default().with_container(10, 6)
}

#[test]
fn every_form_of_a_list_gives_the_same_problem() {
    let expected = problem(
        r#"{"containers": [{"width": 10, "height": 6}], "items": [
            {"name": "café", "width": 2.5, "height": 3, "profit": 1200.5, "copies": 2, "rotate": true},
            {"name": "rope", "width": 4, "height": 1, "profit": 7, "rotate": false}]}"#,
    );
    let forms = [
        CLEAN,
        &CLEAN.replace(',', "\t"),
        &CLEAN.replace(',', " , "),
        &CLEAN.replace(',', ";").replace('.', ","),
        &CLEAN.replace('\n', ",,\n,,,,\n"),
        &format!("Loot for the 3\" case, by price\n\n{CLEAN}"),
        &format!("2024\n{CLEAN}"),
        &format!("sep=;\n{}", CLEAN.replace(',', ";")),
        "QTY,Value,H,W,Item,Can Rotate\n2,1200.5,3,2.5,café,TRUE\n,7,1,4,rope,0\n",
        "Part,Length (mm),Width (mm),Price,Count,Oriented\ncafé,3,2.5,\"$1,200.50\",2.0,0\nrope,1,4,$7,1,1",
        "name;length;height;value;quantity;rotate\ncafé;2,5;3;1.200,50 €;2;1\nrope;4;1;7;1;false",
        "\"name\",\"w\",\"h\",\"profit\",\"copies\",\"rotate\"\n\"café\",\"2,5\",3,\"1 200,5\",2,y\nrope,4,1,7,1,n",
    ];
    for bytes in forms.map(Vec::from).into_iter().chain(resaved(CLEAN)) {
        assert_eq!(load(&bytes, &options()), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn quotes_hold_separators_quotes_and_line_ends() {
    let read = load(
        "id,name,w,h,required,qty\n7,\"a, \"\"b\"\"\r\nc\",1,2,yes,3\n8,2\" nail,1,1,,\n",
        &options(),
    );
    let first = Item::rectangle(1, 2)
        .with_id("7")
        .with_name("a, \"b\"\nc")
        .with_copies(3)
        .with_min_copies(3);
    assert_eq!(read.items(), [first, Item::rectangle(1, 1).with_id("8").with_name("2\" nail")]);
}

#[test]
fn a_quoted_cell_may_be_padded_and_of_any_length() {
    let long = "x, ".repeat(300) + "y";
    for separator in [",", "\t"] {
        let text =
            format!("w|name|h\n1|  \"a, b\"  |2\n \n3|\"{long}\"|\"4\"").replace('|', separator);
        let expected =
            [Item::rectangle(1, 2).with_name("a, b"), Item::rectangle(3, 4).with_name(&long)];
        assert_eq!(load(text, &options()).items(), expected);
    }
}

#[test]
fn a_code_page_is_never_guessed() {
    let bytes = &b"w,h,name\n1,1,\xd1\xf2\xee\xeb"[..];
    let error = formats::read(bytes, &options()).unwrap_err().to_string();
    assert_has(&error, &["line 2", "save the file as UTF-8, or give its encoding"]);
    let named = load(bytes, &options().with_encoding("windows-1251".parse().unwrap()));
    assert_eq!(named.items()[0].name(), Some("Стол"));
}

#[test]
fn an_ambiguous_number_is_settled_by_the_others_or_by_the_user() {
    let profit = |text: &str, options: &ReadOptions| {
        let problem = load(text, options);
        problem.units().profit(problem.items()[0].profit()).to_string()
    };
    let lone = "w;h;profit\n1;1;1,234\n";
    assert_refused(lone, &options(), Some(2), "`1,234` is ambiguous: it may mean 1234 or 1.234");
    assert_refused(&lone.replace(',', "."), &options(), Some(2), "is ambiguous");
    assert_refused("w,h,profit\n1,1,\"1,234\"\n", &options(), Some(2), "is ambiguous");
    assert_eq!(profit(lone, &options().with_decimal_mark(DecimalMark::Point)), "1234");
    assert_eq!(profit(lone, &options().with_decimal_mark(DecimalMark::Comma)), "1.234");
    assert_eq!(profit(&format!("{lone}1;0,5;1"), &options()), "1.234");
    assert_eq!(profit(&format!("{lone}1;0.5;1"), &options()), "1234");
    assert_refused(&format!("{lone}0,5;0.5;1"), &options(), Some(2), "is ambiguous");
    assert_eq!(profit("w,h,profit\n1,1,1.234\n", &options()), "1.234");
    assert_refused("w\th\tprofit\n1\t1\t1.234\n", &options(), Some(2), "is ambiguous");
}

#[test]
fn what_is_passed_over_is_stated() {
    assert_eq!(read(CLEAN, &options()).1, "");
    let (_, said) = read("rarity,w,h,notes\nred,1,1,x\nblue,1,1,y\n", &options());
    assert_eq!(said, "These columns are ignored: “rarity”, “notes”.");
}

#[test]
fn a_damaged_list_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("w,h,length\n1,1,1", 1, "could each give the size"),
        ("name,w,h,price\na,1,1,2\nb,1,1,", 3, "this row has no profit"),
        ("nail,1,1\nname,w,h", 1, "above the header"),
        ("w,h,value,price\n1,1,1,2", 1, "`value`, `price` could each give the profit"),
        ("name,width\na,1", 1, "no `height` column"),
        ("sword,1,4\nhelm,2,2", 1, "with a header"),
        ("w,h\n1,1\n2,5,3", 3, "past the header's last column"),
        ("w,h,\n1,1,\n2,5,3", 3, "past the header's last column"),
        ("name,w,h\n\"a,1,1\nb,1,1", 2, "never closed"),
        ("name,w,h\n\"a,1,1\n\"b\",1,1", 2, "after its closing quote"),
        ("name,w,h,value\na,1,1,5\nTotal,2,1,5", 3, "looks like a total"),
        ("name,w,h,value\na,1,1,5\nsee over,,,", 3, "has no size"),
        ("w,h\n1,1\n12 yd,1", 3, "`12 yd` is not a number"),
        ("w,h\n1 2,1", 2, "is not a number"),
        ("w,h\n1,-1", 2, "is negative"),
        ("w,h\n1,1\n\n0,1", 4, "a side of 0"),
        ("w,h,qty\n1,1,2.5", 2, "not a whole number"),
        ("w,h,rotate\n1,1,maybe", 2, "the meaning of `maybe` is not known"),
    ] {
        assert_refused(text, &options(), Some(line), cause);
    }
    assert_refused(CLEAN, &ReadOptions::default(), None, "give one with the container option");
}

#[test]
fn names_are_never_formulas_in_the_placements() {
    let names = ["=1+1", " @cmd", "a,\"b\"", "red\u{1b}[31m\nx", "a;=1"];
    let items = names.map(|name| Item::rectangle(1, 2).with_name(name));
    let problem = Problem::builder()
        .container(Container::new(9, 9).with_id("-c"))
        .items(items)
        .build()
        .unwrap();
    let layout: Layout =
        (0..5).map(|item| Placement::new(item, 0, 0, item as u32).with_rotated(true)).collect();
    let mut bytes = Vec::new();
    formats::write_placements(&mut bytes, &problem, &layout).unwrap();
    let expected = "\
item,id,name,container,container_id,container_name,x,y,width,height,rotated,profit,weight
0,,'=1+1,0,'-c,,0,0,2,1,true,2,0
1,,' @cmd,0,'-c,,0,1,2,1,true,2,0
2,,\"a,\"\"b\"\"\",0,'-c,,0,2,2,1,true,2,0
3,,red\u{fffd}[31m x,0,'-c,,0,3,2,1,true,2,0
4,,\"a;=1\",0,'-c,,0,4,2,1,true,2,0
";
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
}
