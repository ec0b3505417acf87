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

/// The problem, and its assumptions and warnings with one on each line.
pub(crate) fn read(text: &str, options: &ReadOptions) -> (Problem, String) {
    let file = formats::read(text.as_bytes(), options).unwrap_or_else(|error| panic!("{error}"));
    (
        file.instances()[0].problem().clone(),
        [file.assumptions(), file.warnings()].concat().join("\n"),
    )
}

fn names(problem: &Problem) -> Vec<&str> {
    problem.items().iter().filter_map(Item::name).collect()
}

#[test]
fn a_quantity_is_read_under_any_of_its_headings() {
    for heading in
        ["Total Quantity", "Pcs", "Pieces", "AMOUNT", "Qty (total)", "Qty (pcs)", "Anzahl"]
    {
        let (problem, said) = read(&format!("w,h,{heading}\n5,3,4\n"), &options());
        assert_eq!((problem.items()[0].copies(), &*said), (4, ""), "{heading}");
    }
}

#[test]
fn a_column_that_might_change_the_answer_is_a_doubt() {
    for (text, cause) in [
        ("w,h,OrderQty\n1,1,4", "`OrderQty` may give the quantity"),
        ("w,h,Pcs,Qty\n1,1,4,2", "`Pcs`, `Qty` could each give the quantity"),
        ("w,h,Active\n1,1,no", "skip the rows with no under `Active`"),
        ("w,h,Max stack\n1,1,60", "may give the size of a stack"),
        ("w,h,qty (boxed)\n1,1,2", "`qty (boxed)` may not give the quantity"),
        ("w,h,Width ft\n1,1,2", "could each give the size"),
    ] {
        assert_refused(text, &options(), Some(1), cause);
    }
    assert_refused("w,h,Amount\n1,1,3\n1,1,12.50", &options(), Some(3), "leave `Amount` unread");
}

#[test]
fn a_column_that_cannot_change_the_answer_is_only_mentioned() {
    for heading in ["Grain", "Face material", "Description"] {
        let (problem, said) = read(&format!("name,w,h,{heading}\ngem,1,2,barley"), &options());
        assert_eq!(problem.items(), [Item::rectangle(1, 2).with_name("gem")]);
        assert_eq!(said, format!("These columns are ignored: “{heading}”."));
    }
}

#[test]
fn text_in_brackets_is_understood_or_refused_by_name() {
    let (problem, said) = read("w,h,qty,Value (total),Weight [total]\n1,1,4,20,8\n", &options());
    assert_eq!((problem.items()[0].profit(), problem.items()[0].weight()), (5, 2));
    assert_has(&said, &["“Value (total)” are divided", "“Weight [total]” are divided"]);
    assert_eq!(load("w,h,Qty (min)\n1,1,2\n", &options()).items()[0].min_copies(), 2);
    let both = load("w,h,Qty (min),Qty (max)\n1,1,2,5\n", &options());
    assert_eq!((both.items()[0].min_copies(), both.items()[0].copies()), (2, 5));
    assert_eq!(read("w (in cells),h (cells),Price ($),Value2\n1,1,2,\n", &options()).1, "");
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
        "`Price (per kg)` may not give the profit",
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
        "no `width` column\n  - read `gridwidth` as the width",
    );
    let chosen = with_columns(&["width=gridwidth", "HEIGHT = GridHeight", "profit=gold"]);
    assert_refused(table, &chosen, Some(3), "`Polearms` has no size");
    let expected = [("mace", 2, 3, 7), ("spear", 1, 4, 9)]
        .map(|(name, w, h, gold)| Item::rectangle(w, h).with_name(name).with_profit(gold));
    assert_eq!(load(table, &chosen.with_unsized_rows_skipped()).items(), expected);

    let boards = "Rough length,Rough width,Finished length,Finished width\n31,6,30,5\n";
    assert_refused(boards, &options(), Some(1), "could each give the size");
    // The other side comes from the same pair.
    assert_eq!(
        load(boards, &with_columns(&["width=Finished width"])).items(),
        [Item::rectangle(5, 30)]
    );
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
    let (problem, said) = read(text, &options());
    assert_eq!(names(&problem), ["lid", "#10 screw", "# 2"]);
    assert_has(
        &said,
        &["(“old”) took no part", "(“# spare”) took no part", "(“Total”) took no part"],
    );
    assert_refused("w,h\n1,1\n#REF!,#REF!", &options(), Some(3), "is the error `#REF!`");
}

#[test]
fn a_total_is_never_an_item() {
    for label in ["Total (3 rows)", "TOTAL:", "Total 3 items", "Grand total"] {
        assert_refused(
            &format!("name,w,h\na,1,1\n{label},4,1"),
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
    assert_refused(text, &options(), Some(3), "`glue` has no size (likewise B4)");
    let (problem, said) = read(text, &options().with_unsized_rows_skipped());
    assert_eq!(names(&problem), ["top"]);
    assert_has(&said, &["Rows 3 (“glue”), 4 (“hinge”) took no part, having no size"]);
}

#[test]
fn loose_ends_of_a_typed_sheet_are_read() {
    let (problem, said) =
        read("w,h,price,\n1,1,\" $2,000.50 \",ask Monday\n1,1, € -  ,\n", &options());
    assert_eq!(problem.items().iter().map(Item::profit).collect::<Vec<_>>(), [20005, 0]);
    assert_has(&said, &["ignored: “column D”"]);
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
fn a_grain_keeps_an_item_from_turning_and_only_a_bag_may_pool_materials() {
    let text = "w,l,grain,material\n3,9,length,oak\n3,9,no,Oak\n3,9,,ply\n";
    let (problem, said) = read(text, &options().with_rotation(true));
    let may_turn: Vec<_> = problem.items().iter().map(|item| problem.may_rotate(item)).collect();
    assert_eq!(may_turn, [false, true, true]);
    assert_has(&said, &["2 materials are packed together: “oak”, “ply”"]);
    let fewest = options().with_objective(inventory_pack::Objective::Containers);
    assert_refused(text, &fewest, Some(4), "`oak`, `ply` would be packed as if they were one");
    assert_refused(
        "w,l,material,colour\n3,9,mfc,red\n3,9,mfc,blue",
        &fewest,
        Some(3),
        "`mfc blue`",
    );
}

#[test]
fn tags_stacks_and_resources_are_columns() {
    let text = "name,w,h,qty,tags,stack,Gold,uses:mana\nbow,1,3,1,\"weapon, ranged\",,30,2\nbolt,1,1,90,ammo,40,0,\n";
    let limited = options().with_limit("gold", 0, Some(50.into())).with_limit("weapon", 1, None);
    let (problem, said) = read(text, &limited);
    let bow = Item::rectangle(1, 3).with_name("bow").with_tags(["weapon", "ranged"]);
    let bow = bow.with_use("gold", 30).with_use("mana", 2).with_use("weapon", 1);
    let bolts =
        Item::rectangle(1, 1).with_name("bolt").with_copies(90).with_tags(["ammo"]).with_stack(40);
    assert_eq!(problem.items(), [bow, bolts]);
    assert_eq!(said, "items use `mana`, on which there is no limit");
    assert_has(&read(text, &options()).1, &["These columns are ignored: “Gold”"]);
}
