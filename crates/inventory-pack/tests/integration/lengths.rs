//! Units and fractions, in cells, headings and options.

use inventory_pack::formats::{Length, ReadOptions};
use inventory_pack::{LengthUnit, Problem};

use crate::columns::{options, read};
use crate::{assert_has, assert_refused, load};

fn length(text: &str) -> Length {
    text.parse().unwrap()
}

/// The first item's sides, then the first container's, then the spacing.
fn lengths(problem: &Problem) -> String {
    let (item, container) = (&problem.items()[0], &problem.containers()[0]);
    let all =
        [item.width(), item.height(), container.width(), container.height(), problem.spacing()];
    all.map(|length| problem.units().length(length).to_string()).join(" ")
}

#[test]
fn a_unit_may_stand_in_a_heading_or_a_cell() {
    for text in [
        "Width ft,Height ft\n10.5,3",
        "\"width\nmm\",\"height\nmm\"\r\n10.5,3",
        "width_in,Height [inches]\n10.5,3",
        "Width in mm,HeightMM\n10.5,3",
        "Width(W),Length(L)\n10 1/2\",3\"",
        "w,h\n\"10-1/2\"\"\",3 in",
        "w;h\n10,5 mm;3mm",
        "w,h\n10½,3",
    ] {
        let (problem, warnings) = read(text, &options());
        assert_eq!((&*lengths(&problem), &*warnings), ("10.5 3 100 100 0", ""), "{text}");
    }
}

#[test]
fn two_units_are_converted_exactly() {
    let (problem, warnings) = read("Width (inches),Height (feet)\n7,1.5", &options());
    assert_eq!(lengths(&problem), "7 18 100 100 0");
    assert_has(&warnings, &["such as 100, are taken to be in"]);

    let sheet = |size: [&str; 2], kerf| {
        ReadOptions::default()
            .with_container(length(size[0]), length(size[1]))
            .with_spacing(length(kerf))
    };
    for (text, options, expected) in [
        ("w (mm),h (mm)\n600,400", sheet(["8'", "48in"], "1/8\""), "600 400 2438.4 1219.2 3.175"),
        ("w (cm),h (cm)\n60,40", sheet(["2.44m", "122"], "3mm"), "60 40 244 122 0.3"),
        ("w (in),h (in)\n24,10", sheet(["2440mm", "48"], "1/8"), "609.6 254 2440 1219.2 3.175"),
        ("w (ft),h (ft)\n2,1", sheet(["8", "4"], "1/8in"), "24 12 96 48 0.125"),
        (
            "w,h\n60,40",
            sheet(["244", "122"], "3mm").with_unit(LengthUnit::Centimetre),
            "60 40 244 122 0.3",
        ),
    ] {
        assert_eq!(lengths(&load(text, &options)), expected, "{text}");
    }
}

#[test]
fn a_length_whose_unit_is_in_doubt_is_named() {
    assert_refused("w,h\n24\",600", &options(), None, "600 has no unit");
    assert_refused("w,h\n24\",60 cm\n5,5", &options(), None, "5 has no unit");
    let fraction = options().with_spacing(length("1/8"));
    assert_refused("w (mm),h (mm)\n9,9", &fraction, None, "a fraction with no unit");
    assert_refused("w,h\n9,11/2", &options(), Some(2), "`11/2` is a fraction of 1 or more");
    assert_refused("w,h\n9,1 1/3", &options(), Some(2), "`1 1/3` has no exact value");
    assert_refused("w,h\n9 mm,0.000001 in", &options(), Some(2), "converted to `mm`");
    assert_refused("w;h\n9 mm;1.200 mm", &options(), Some(2), "is ambiguous");
}
