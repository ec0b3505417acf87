//! The numbered objects that a PDF consists of.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{Filter, Pdf, Ref};

/// The quickest level, which leaves pages only a little larger than the best does.
const COMPRESSION: u8 = 1;

/// A PDF whose objects are numbered as they are added.
pub(super) struct File {
    pub(super) pdf: Pdf,
    next_id: Ref,
}

impl File {
    pub(super) fn new() -> Self {
        Self { pdf: Pdf::new(), next_id: Ref::new(1) }
    }

    pub(super) fn new_id(&mut self) -> Ref {
        self.next_id.bump()
    }

    pub(super) fn add_stream(&mut self, data: &[u8]) -> Ref {
        let id = self.new_id();
        self.pdf.stream(id, &compress_to_vec_zlib(data, COMPRESSION)).filter(Filter::FlateDecode);
        id
    }
}
