//! Finds a font on this computer for letters that no other font has.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, Weak};

use fontdb::{Database, FaceInfo, ID, Stretch, Style, Weight};
use itertools::Itertools;
use skrifa::MetadataProvider;

use super::fonts::{FontFile, printable};

/// These claim every character, and draw a box or nothing.
const PLACEHOLDERS: [&str; 2] = ["LastResort", "AdobeBlank"];

struct Installed {
    database: Database,
    /// The best first. Each has the characters that it covers, once they have been asked for.
    faces: Vec<(ID, OnceLock<Vec<RangeInclusive<u32>>>)>,
}

static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let faces = (database.faces())
        .filter(|face| !PLACEHOLDERS.iter().any(|name| face.post_script_name.contains(name)))
        .sorted_by_cached_key(|&face| preference(face))
        .map(|face| (face.id, OnceLock::new()))
        .collect();
    Installed { database, faces }
});

/// The most like the built-in font comes first. The name settles ties, as the order of a folder's files may change.
fn preference(face: &FaceInfo) -> impl Ord + use<'_> {
    let name = face.post_script_name.as_str();
    // Chinese characters have regional forms, and the simplified ones have the most readers.
    let is_simplified = face.families.iter().any(|(family, _)| family.ends_with(" SC"));
    let is_unusual = face.style != Style::Normal || face.stretch != Stretch::Normal;
    let is_fixed = face.monospaced || name.contains("Mono");
    let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
    (is_unusual, weight, is_fixed, !name.contains("Sans"), !is_simplified, name)
}

/// The best font that has all of these letters.
pub(super) fn having(letters: &[char]) -> Option<ID> {
    let covers = |(id, ranges): &&(ID, OnceLock<_>)| {
        let ranges: &Vec<_> = ranges.get_or_init(|| coverage(*id).unwrap_or_default());
        letters.iter().map(|&letter| u32::from(letter)).all(|code| {
            let place = ranges.partition_point(|range| *range.end() < code);
            ranges.get(place).is_some_and(|range| range.contains(&code))
        })
    };
    INSTALLED.faces.iter().find(covers).map(|&(id, _)| id)
}

fn coverage(id: ID) -> Option<Vec<RangeInclusive<u32>>> {
    INSTALLED.database.with_face_data(id, |bytes, index| {
        let characters = printable(bytes, index).ok()?.charmap();
        let codes = characters.mappings().map(|(code, _)| code..=code);
        let joined = |a: RangeInclusive<u32>, b: RangeInclusive<u32>| {
            if *a.end() + 1 == *b.start() { Ok(*a.start()..=*b.end()) } else { Err((a, b)) }
        };
        Some(codes.coalesce(joined).collect())
    })?
}

/// A font of Chinese takes 20 MB, so documents that are written together share it.
pub(super) fn read(id: ID) -> Option<FontFile> {
    static IN_USE: Mutex<BTreeMap<ID, Weak<Vec<u8>>>> = Mutex::new(BTreeMap::new());
    let (source, index) = INSTALLED.database.face_source(id)?;
    let fontdb::Source::File(path) = source else { return None };
    let mut in_use = IN_USE.lock().ok()?;
    let shared = in_use.entry(id).or_default();
    let bytes = shared.upgrade().or_else(|| std::fs::read(path).ok().map(Arc::new))?;
    *shared = Arc::downgrade(&bytes);
    FontFile::new(bytes, index).ok()
}
