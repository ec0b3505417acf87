//! The flags for reading and writing spreadsheets, through the binary.

use crate::assert_has;
use crate::desk::Desk;

#[test]
fn errors_name_the_flags_that_get_past_them() {
    let desk = Desk::new();
    desk.write("loot.tsv", "name\tslotwidth\tslotheight\nmace\t2\t3\nArmour\t\t\n");
    let mut line = "convert loot.tsv --container 9x9".to_owned();
    assert_has(&desk.run(&line, 2).err, &["`--column width=slotwidth`"]);
    line += " --column width=slotwidth --column height=slotheight";
    assert_has(&desk.run(&line, 2).err, &["line 3", "`--skip-unsized`"]);
    assert_eq!(desk.run(&(line + " --skip-unsized"), 0).json()["items"][0]["height"], 3);
    assert_has(&desk.run("convert loot.tsv --column girth=x", 2).err, &["`girth` is not a field"]);
}

#[test]
fn fractions_come_back_as_fractions_except_in_json() {
    let desk = Desk::new();
    desk.write("parts.csv", "name,w,h\nlid,11 3/8,6¼\n");
    let line = "solve parts.csv --container 48x24 --spacing 1/8 --guillotine";
    assert_has(&desk.run(&line.replace(" --guillotine", ""), 0).out, &["11 3/8 x 6 1/4"]);
    let problem = desk.run(&(line.replace("solve", "convert") + " --stages 2"), 0).json();
    assert_eq!(
        [&problem["spacing"], &problem["items"][0]["width"], &problem["stages"]],
        [0.125, 11.375, 2.0]
    );
}

#[test]
fn solve_says_what_a_cut_list_needs_from_it() {
    let desk = Desk::new();
    desk.write("parts.csv", "part,length,width,material\nrail,2200,90,ash\npeg,50,50,oak\n");
    let run = desk.run("solve parts.csv --container 2440x1220", 0);
    assert_has(&run.out, &["would fit turned: rail."]);
    assert_has(&run.err, &["2 materials", "`inventory-pack cut`"]);
}

#[test]
fn limits_and_accepted_tags_reach_the_problem() {
    let desk = Desk::new();
    desk.write("loot.csv", "w,h,tags,gold\n1,1,ammo,2.5\n");
    desk.write("rig.csv", "w,h,accepts\n1,2,ammo;meds\n2,2,\n");
    let problem =
        desk.run("convert loot.csv --stock rig.csv --limit gold=9.5 --limit ammo=1..", 0).json();
    assert_eq!(problem["limits"], serde_json::json!({"ammo": {"min": 1}, "gold": {"max": 9.5}}));
    assert_eq!(problem["containers"][0]["accepts"], serde_json::json!(["ammo", "meds"]));
    assert!(problem["containers"][1]["accepts"].is_null());
    assert_has(&desk.run("convert loot.csv --limit gold", 2).err, &["such as gold=100"]);
}

#[test]
fn a_byte_order_mark_is_written_only_where_excel_needs_it() {
    let desk = Desk::new();
    for (name, mark) in [("shelf", ""), ("étagère", "\u{feff}")] {
        desk.write("parts.csv", &format!("name,w,h\n{name},1,1\n"));
        assert_eq!(desk.run("solve parts.csv --container 2x2 --csv out.csv", 0).err, "");
        let piped = desk.run("solve parts.csv --container 2x2 --csv -", 0).out;
        assert!(piped.starts_with("item,"));
        assert_eq!(desk.read("out.csv"), format!("{mark}{piped}"));
    }
}
