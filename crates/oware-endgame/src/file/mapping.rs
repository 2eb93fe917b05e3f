//! Memory-mapping a table: the project's only `unsafe`.
//!
//! It serves builds, and tables that are too large to read into memory.

use std::{fs::File, io};

use memmap2::Mmap;

#[allow(unsafe_code)]
pub fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a mapping is sound while the bytes that are read through it don't change. A build only
    // appends, and rewrites the header, which a table copies out on opening. To mend or upgrade a
    // table it makes a new file. As with any mapped file, another program must not overwrite or
    // shorten it meanwhile; the docs say so.
    unsafe { Mmap::map(file) }
}
