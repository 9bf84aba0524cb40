//! Makes tiny font files, and packs them as WOFF and WOFF2.

pub type Table = ([u8; 4], Vec<u8>);

fn words(all: &[i32]) -> Vec<u8> {
    all.iter().flat_map(|&word| (word as u16).to_be_bytes()).collect()
}

fn longs(all: &[usize]) -> Vec<u8> {
    all.iter().flat_map(|&long| (long as u32).to_be_bytes()).collect()
}

/// The tables of a family "Bar" of 1,000 units an em. Each of `characters` is glyph 1, a triangle
/// that is `advance` units wide.
pub fn bar(characters: &str, advance: i32) -> Vec<Table> {
    let mut points = Vec::from_iter(characters.chars().map(|each| each as usize));
    points.sort_unstable();
    let groups = Vec::from_iter(points.iter().flat_map(|&point| [point, point, 1]));
    let header = [12, 12 << 16, 16 + 4 * groups.len(), 0, points.len()];
    let cmap = [words(&[0, 1, 3, 10]), longs(&header), longs(&groups)].concat();
    let triangle = [
        words(&[1, 0, 0, 200, 700, 2, 0]),
        vec![1; 3],
        words(&[0, 0, 200, 0, 700, -700]),
        vec![0; 3],
    ];
    let head = [
        &[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, 1000][..],
        &[0; 8],
        &[0, 0, 200, 700, 0, 3, 2, 0, 0],
    ];
    vec![
        (*b"cmap", cmap),
        (*b"glyf", triangle.concat()),
        (*b"head", words(&head.concat())),
        (*b"hhea", words(&[&[1, 0, 800, -200, 0, advance][..], &[0; 11], &[2]].concat())),
        (*b"hmtx", words(&[500, 0, advance, 0])),
        (*b"loca", words(&[0, 0, 16])),
        (*b"maxp", words(&[&[1, 0, 2, 3, 1][..], &[0; 11]].concat())),
        (*b"name", words(&[0, 1, 18, 3, 1, 0x409, 1, 6, 0, 0x42, 0x61, 0x72])),
    ]
}

/// Adds a `wght` axis from 400 to 900, along which the advance grows by 1,000 units.
pub fn variable(mut tables: Vec<Table>) -> Vec<Table> {
    let axis = [
        words(&[1, 0, 16, 2, 1, 20, 0, 8]),
        b"wght".into(),
        words(&[400, 0, 400, 0, 900, 0, 0, 1]),
    ];
    let regions = [1, 1, 0, 0x4000, 0x4000];
    let store = [&[1, 0, 12, 1, 0, 22][..], &regions, &[2, 1, 1, 0, 0, 1000]].concat();
    tables.push((*b"fvar", axis.concat()));
    tables.push((*b"HVAR", [longs(&[1 << 16, 20, 0, 0, 0]), words(&store)].concat()));
    tables
}

/// Adds a feature that puts glyph 0, which is 500 units wide, in place of glyph 1.
pub fn with_feature(mut tables: Vec<Table>, tag: &[u8; 4]) -> Vec<Table> {
    let scripts = [words(&[1]), b"DFLT".into(), words(&[8, 4, 0, 0, 0xFFFF, 1, 0])].concat();
    let features = [words(&[1]), tag.into(), words(&[8, 0, 1, 0])].concat();
    let lookups = words(&[1, 4, 1, 0, 1, 8, 1, 6, -1, 1, 1, 1]);
    tables.push((*b"GSUB", [words(&[1, 0, 10, 30, 44]), scripts, features, lookups].concat()));
    tables
}

/// Gives one glyph a red layer.
pub fn colored(mut tables: Vec<Table>, glyph: i32) -> Vec<Table> {
    tables.push((*b"COLR", words(&[0, 1, 0, 14, 0, 20, 1, glyph, 0, 1, 1, 0])));
    tables.push((*b"CPAL", words(&[0, 1, 1, 1, 0, 14, 0, 0, 0xFFFF])));
    tables
}

pub fn truetype(mut tables: Vec<Table>) -> Vec<u8> {
    tables.sort();
    let (mut directory, mut data) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        directory.extend(tag);
        directory.extend(longs(&[0, 12 + 16 * tables.len() + data.len(), table.len()]));
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [directory, data].concat()
}

/// What WOFF and WOFF2 headers have in common.
#[cfg(feature = "woff")]
fn header(signature: &[u8; 4], length: usize, tables: &[Table]) -> Vec<u8> {
    let unpacked = truetype(tables.to_vec()).len();
    [signature.to_vec(), longs(&[1 << 16, length, tables.len() << 16, unpacked])].concat()
}

#[cfg(feature = "woff")]
pub fn woff(tables: &[Table]) -> Vec<u8> {
    use std::io::Read;
    let (start, mut directory, mut data) = (44 + 20 * tables.len(), Vec::new(), Vec::new());
    for (tag, table) in tables {
        let mut packed = Vec::new();
        flate2::read::ZlibEncoder::new(&table[..], Default::default())
            .read_to_end(&mut packed)
            .unwrap();
        let packed = if packed.len() < table.len() { &packed } else { table };
        directory.extend(tag);
        directory.extend(longs(&[start + data.len(), packed.len(), table.len(), 0]));
        data.extend(packed);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [header(b"wOFF", start + data.len(), tables), vec![0; 24], directory, data].concat()
}

/// The tables are not transformed, and are one stored block of Brotli.
#[cfg(feature = "woff")]
pub fn woff2(tables: &[Table]) -> Vec<u8> {
    let (mut body, mut data) = (Vec::new(), Vec::new());
    for (tag, table) in tables {
        body.push(if matches!(tag, b"glyf" | b"loca") { 0xFF } else { 0x3F });
        body.extend(tag);
        body.extend((table.len() >= 128).then_some(0x80 | (table.len() >> 7) as u8));
        body.push(table.len() as u8 & 0x7F);
        data.extend(table);
    }
    let block = (1 << 20 | (data.len() - 1) << 4).to_le_bytes();
    let stream = [&block[..3], &data, &[3]].concat();
    body.extend(&stream);
    body.resize(body.len().next_multiple_of(4), 0);
    [header(b"wOF2", 48 + body.len(), tables), longs(&[stream.len()]), vec![0; 24], body].concat()
}
