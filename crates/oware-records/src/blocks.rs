//! Text in any encoding, some whole lines at a time.

use std::io::{self, Read};

use oware_host::text_file;

const BLOCK_BYTES: usize = 1 << 20;

pub struct TextBlocks<R> {
    input: R,
    /// The byte-order mark that the input starts with or implies, for every block to be decoded by.
    mark: Option<&'static [u8]>,
    /// What has been read of a line that has not ended yet.
    pending: Vec<u8>,
    pub bytes_read: u64,
    pub has_ended: bool,
}

impl<R: Read> TextBlocks<R> {
    pub fn new(input: R) -> Self {
        Self { input, mark: None, pending: Vec::new(), bytes_read: 0, has_ended: false }
    }

    /// Adds whole lines to `text`, if any have come.
    pub fn append_to(&mut self, text: &mut String) -> io::Result<()> {
        // What is left over gets scanned again, so doubling it keeps the work linear.
        let wanted = BLOCK_BYTES.max(text.len() + self.pending.len());
        let read = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.pending)?;
        (self.bytes_read, self.has_ended) = (self.bytes_read + read as u64, read < wanted);
        let mark = *self.mark.get_or_insert(match self.pending[..] {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => b"\xff\xfe",
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => b"\xfe\xff",
            [0xef, 0xbb, 0xbf, ..] => b"\xef\xbb\xbf",
            _ => b"",
        });
        let [feed, carriage]: [&[u8]; 2] = match mark {
            b"\xff\xfe" => [b"\n\0", b"\r\0"],
            b"\xfe\xff" => [b"\0\n", b"\0\r"],
            _ => [b"\n", b"\r"],
        };
        // The last unit is left out, since it may be the first half of `\r\n`.
        let mut units = self.pending.chunks_exact(feed.len());
        units.next_back();
        let lines = units.rposition(|unit| unit == feed || unit == carriage).map_or(0, |at| at + 1);
        let mut end = if self.has_ended { self.pending.len() } else { lines * feed.len() };
        end += if self.pending[end..].starts_with(feed) { feed.len() } else { 0 };
        text.push_str(&text_file::decode(&[mark, &self.pending[..end]].concat()));
        self.pending.drain(..end);
        Ok(())
    }
}
