//! Unpacks WOFF and WOFF2 files to the TrueType or OpenType files that they hold.

/// Gives the bytes of any other file back as they are. The error is the cause.
pub(super) fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    match bytes.first_chunk() {
        #[cfg(feature = "woff")]
        Some(b"wOFF") => packed::woff(&bytes),
        #[cfg(feature = "woff")]
        Some(b"wOF2") => packed::woff2(&bytes),
        #[cfg(not(feature = "woff"))]
        Some(b"wOFF" | b"wOF2") => Err("WOFF and WOFF2 need the `woff` feature".into()),
        _ => Ok(bytes),
    }
}

#[cfg(feature = "woff")]
mod packed {
    /// The most bytes that a file may unpack to. wuff holds a WOFF2's tables to the same number.
    const MAX_BYTES: u64 = 128 << 20;
    /// wuff refuses a WOFF2 whose tables are more than this many times the size of the file.
    const MAX_RATIO: u64 = 100;

    const WOFF_HEADER_BYTES: usize = 44;
    const WOFF_ENTRY_BYTES: usize = 20;

    pub fn woff(bytes: &[u8]) -> Result<Vec<u8>, String> {
        check_header(bytes)?;
        // wuff inflates each table to the length in its entry, whatever the header gives as the sum.
        let count = number(bytes, 12) >> 16;
        let entries = bytes.get(WOFF_HEADER_BYTES..).unwrap_or_default().chunks(WOFF_ENTRY_BYTES);
        let length = |entry| number(entry, 8).max(number(entry, 12));
        check_size(entries.take(count as usize).map(length).sum())?;
        wuff::decompress_woff1(bytes).map_err(|_| "its WOFF data is damaged".into())
    }

    pub fn woff2(bytes: &[u8]) -> Result<Vec<u8>, String> {
        check_header(bytes)?;
        wuff::decompress_woff2(bytes).map_err(|_| {
            if number(bytes, 16) > MAX_RATIO * bytes.len() as u64 {
                format!("it unpacks to more than the limit of {MAX_RATIO} times its size")
            } else {
                "its WOFF2 data is damaged".into()
            }
        })
    }

    /// Both formats give the file's length and its unpacked size at the same places.
    fn check_header(bytes: &[u8]) -> Result<(), String> {
        match (number(bytes, 8), bytes.len() as u64) {
            (_, ..20) => Err("the file ends before its header does".into()),
            (stated, length) if stated != length => {
                Err(format!("its header gives a length of {stated} bytes, but it has {length}"))
            }
            _ => check_size(number(bytes, 16)),
        }
    }

    fn check_size(unpacked: u64) -> Result<(), String> {
        if unpacked > MAX_BYTES {
            return Err(format!("it unpacks to {unpacked} bytes, past the limit of {MAX_BYTES}"));
        }
        Ok(())
    }

    /// The 32 bits at an offset, or zero if the bytes end first.
    fn number(bytes: &[u8], at: usize) -> u64 {
        let four = bytes.get(at..).and_then(<[u8]>::first_chunk);
        four.map_or(0, |four| u32::from_be_bytes(*four).into())
    }
}
