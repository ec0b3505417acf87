//! Which columns and rows of an item list are read, and what is said of the others.

use inventory_pack::formats::{self, ReadOptions};
use inventory_pack::{Item, Problem};

use crate::{assert_has, assert_refused, load};

pub(crate) fn options() -> ReadOptions {
    ReadOptions::default().with_container(100, 100)
}

fn with_columns(choices: &[&str]) -> ReadOptions {
    choices.iter().map(|choice| choice.parse().unwrap()).fold(options(), ReadOptions::with_column)
}

/// The problem, and its warnings with one on each line.
pub(crate) fn read(text: &str, options: &ReadOptions) -> (Problem, String) {
    let file = formats::read(text.as_bytes(), options).unwrap_or_else(|error| panic!("{error}"));
    (file.instances()[0].problem().clone(), file.warnings().join("\n"))
}

fn names(problem: &Problem) -> Vec<&str> {
    problem.items().iter().filter_map(Item::name).collect()
}

#[test]
fn a_quantity_is_read_under_any_of_its_headings() {
    for heading in
        ["Total Quantity", "Pcs", "Pieces", "AMOUNT", "Qty (total)", "Qty (pcs)", "Anzahl"]
    {
        let (problem, warnings) = read(&format!("w,h,{heading}\n5,3,4\n"), &options());
        assert_eq!((problem.items()[0].copies(), &*warnings), (4, ""), "{heading}");
    }
}

#[test]
fn a_column_that_might_change_the_answer_gets_its_own_warning() {
    for (text, copies, warning) in [
        ("w,h,OrderQty\n1,1,4", 1, "`OrderQty` is not read; if it gives `copies`"),
        ("w,h,Pcs,Qty\n1,1,4,2", 2, "`copies` is taken from `Qty`, and not from `Pcs`"),
        (
            "w,h,Amount\n1,1,3\n1,1,12.50",
            1,
            "`Amount` is not read as `copies`, since it holds `12.50`",
        ),
        ("w,h,Active\n1,1,no", 1, "if it gives `enabled`"),
        ("w,h,Grain\n1,1,barley", 1, "`Grain` is not read as `grain`"),
        ("w,h,Face material\n1,1,oak", 1, "if it gives `material`"),
        ("w,h,Max stack\n1,1,60", 1, "if it gives `stack`"),
        ("w,h,Width - raw\n1,1,2", 1, "taken from `w` and `h`, and not from `Width - raw`"),
        ("w,h,qty (boxed)\n1,1,2", 2, "`qty (boxed)` is read as `copies`"),
    ] {
        let (problem, warnings) = read(text, &options());
        assert_eq!(problem.items()[0].copies(), copies, "{text}");
        assert_has(&warnings, &[warning]);
        assert_eq!(warnings.lines().count(), 1, "{warnings}");
    }
}

#[test]
fn a_new_heading_never_displaces_a_plain_one() {
    let text = "Description,name,Width ft,w,h,Length ft,Pieces,qty\nlong text,gem,9,1,2,9,9,3\n";
    assert_eq!(
        load(text, &options()).items(),
        [Item::rectangle(1, 2).with_name("gem").with_copies(3)]
    );
}

#[test]
fn text_in_brackets_is_understood_or_refused_by_name() {
    let (problem, warnings) =
        read("w,h,qty,Value (total),Weight [total]\n1,1,4,20,8\n", &options());
    assert_eq!((problem.items()[0].profit(), problem.items()[0].weight()), (5, 2));
    assert_has(&warnings, &["`Value (total)` is divided", "`Weight [total]` is divided"]);
    assert_eq!(load("w,h,Qty (min)\n1,1,2\n", &options()).items()[0].min_copies(), 2);
    let both = load("w,h,Qty (min),Qty (max)\n1,1,2,5\n", &options());
    assert_eq!((both.items()[0].min_copies(), both.items()[0].copies()), (2, 5));
    assert_eq!(
        read("w (in cells),h (cells),Price ($),Value2\n1,1,2,\n", &options()).1.lines().count(),
        1
    );
    assert_refused(
        "w,h,qty,Value (total)\n1,1,3,10",
        &options(),
        Some(2),
        "`Value (total)` gives totals",
    );
    assert_refused(
        "w,h,Price (per kg)\n1,1,3",
        &options(),
        Some(1),
        "`Price (per kg)` gives a rate",
    );
}

#[test]
fn near_headings_are_listed_and_can_be_chosen() {
    let table =
        "name\tgold\tgridwidth\tgridheight\nmace\t7\t2\t3\nPolearms\t\t\t\nspear\t9\t1\t4\n";
    assert_refused(
        table,
        &options(),
        Some(1),
        "no `width` column (it has `gridwidth`, `gridheight`)",
    );
    let chosen = with_columns(&["width=gridwidth", "HEIGHT = GridHeight", "profit=gold"]);
    assert_refused(table, &chosen, Some(3), "skip the 1 row with no size");
    let expected = [("mace", 2, 3, 7), ("spear", 1, 4, 9)]
        .map(|(name, w, h, gold)| Item::rectangle(w, h).with_name(name).with_profit(gold));
    assert_eq!(load(table, &chosen.with_unsized_rows_skipped()).items(), expected);

    let boards = "Rough length,Rough width,Finished length,Finished width\n31,6,30,5\n";
    assert_refused(boards, &options(), Some(1), "`Rough width`, `Finished length`");
    let chosen = with_columns(&["width=Finished width", "length=Finished length"]);
    assert_eq!(load(boards, &chosen).items(), [Item::rectangle(5, 30)]);
    assert_refused(boards, &with_columns(&["width=Breadth"]), None, "there is no column `Breadth`");
    assert_eq!(
        load("l,w,h,qty\n1,2,3,4", &with_columns(&["ignore=h", "ignore=qty"])).items(),
        [Item::rectangle(2, 1)]
    );
}

#[test]
fn rows_that_are_switched_off_or_are_comments_are_no_items() {
    let text = "name,w,h,Enabled\n# maple, as bought, in 2 lots, x, y\nlid,1,1,TRUE\nold,1,1,false\n\
                #10 screw,1,1,1\n# 2,1,1,1\n# spare,1,1,yes\nTotal,,,2\n";
    let (problem, warnings) = read(text, &options());
    assert_eq!(names(&problem), ["lid", "#10 screw", "# 2"]);
    assert_has(&warnings, &["switched off: `old`", "comment: `# spare`", "total: `Total`"]);
    assert_refused("w,h\n1,1\n#REF!,#REF!", &options(), Some(3), "`#REF!` is not a number");
}

#[test]
fn a_total_is_never_an_item() {
    for label in ["Total (3 rows)", "TOTAL:", "Total 3 items", "Grand total"] {
        assert_refused(
            &format!("name,w,h\na,1,1\n{label},1,1"),
            &options(),
            Some(3),
            "like a total",
        );
    }
    assert_eq!(names(&load("name,w,h\nTotal Recall,1,1\nSumac,1,1", &options())).len(), 2);
}

#[test]
fn rows_with_no_size_are_counted_whether_refused_or_skipped() {
    let text = "name,w,h\ntop,9,9\nglue,n/a,n/a\nhinge,,\n";
    assert_refused(
        text,
        &options(),
        Some(3),
        "`n/a` is not a number; fill it in, or skip the 2 rows",
    );
    let (problem, warnings) = read(text, &options().with_unsized_rows_skipped());
    assert_eq!(names(&problem), ["top"]);
    assert_has(&warnings, &["2 rows are skipped for having no size, first `glue`"]);
}

#[test]
fn loose_ends_of_a_typed_sheet_are_read() {
    let (problem, warnings) =
        read("w,h,price,\n1,1,\" $2,000.50 \",ask Monday\n1,1, € -  ,\n", &options());
    assert_eq!(problem.items().iter().map(Item::profit).collect::<Vec<_>>(), [20005, 0]);
    assert_has(&warnings, &["under no heading", "`ask Monday`"]);
    let pairs = [Item::rectangle(7, 2), Item::rectangle(3, 3)];
    for text in [
        "7, 2\n3, 3",
        "7\t2\n3\t3\n",
        "7,0;2\n3;3",
        r#"[{"width": 7, "height": 2}, {"width": 3, "height": 3}]"#,
    ] {
        assert_eq!(load(text, &options()).items(), pairs, "{text}");
    }
}

#[test]
fn a_grain_keeps_an_item_from_turning_and_pooled_materials_draw_a_warning() {
    let text = "w,l,grain,material\n3,9,length,oak\n3,9,no,Oak\n3,9,,ply\n";
    let (problem, warnings) = read(text, &options().with_rotation(true));
    let may_turn: Vec<_> = problem.items().iter().map(|item| problem.may_rotate(item)).collect();
    assert_eq!(may_turn, [false, true, true]);
    assert_has(&warnings, &["2 materials under `material` are pooled", "`oak`, `ply`"]);
}

#[test]
fn tags_stacks_and_resources_are_columns() {
    let text = "name,w,h,qty,tags,stack,Gold,uses:mana\nbow,1,3,1,\"weapon, ranged\",,30,2\nbolt,1,1,90,ammo,40,0,\n";
    let limited = options().with_limit("gold", 0, Some(50.into())).with_limit("weapon", 1, None);
    let (problem, warnings) = read(text, &limited);
    let bow = Item::rectangle(1, 3).with_name("bow").with_tags(["weapon", "ranged"]);
    let bow = bow.with_use("gold", 30).with_use("mana", 2).with_use("weapon", 1);
    let bolts =
        Item::rectangle(1, 1).with_name("bolt").with_copies(90).with_tags(["ammo"]).with_stack(40);
    assert_eq!(problem.items(), [bow, bolts]);
    assert_eq!(warnings, "items use `mana`, on which there is no limit");
    assert_has(&read(text, &options()).1, &["these columns are ignored: `Gold`"]);
}
