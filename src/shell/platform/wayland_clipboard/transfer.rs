//! Moves text through the pipes that Wayland's clients hand each other.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::sync::Arc;

use crate::log_error;

/// The MIME types of text, the best first.
pub(super) const TEXT_TYPES: [&str; 3] = ["text/plain;charset=utf-8", "UTF8_STRING", "text/plain"];

/// The most bytes that a paste reads, since the selection's owner could write without end.
const MAX_BYTES: u64 = 256 << 20;

pub(super) fn read(pipe: impl Read) -> Option<String> {
    let (mut text, mut pipe) = (String::new(), pipe.take(MAX_BYTES + 1));
    match pipe.read_to_string(&mut text) {
        _ if pipe.limit() == 0 => {
            log_error(format_args!("cannot paste: the text is past the limit of {MAX_BYTES} bytes"))
        }
        Ok(_) => return Some(text),
        Err(error) => log_error(format_args!("cannot paste: {error}")),
    }
    None
}

/// Each reader gets a thread, so that one which has frozen holds up no other.
pub(super) fn write(pipe: OwnedFd, text: Arc<str>) {
    std::thread::spawn(move || {
        _ = rustix::io::ioctl_fionbio(&pipe, false);
        // A reader may leave before the end.
        _ = File::from(pipe).write_all(text.as_bytes());
    });
}
