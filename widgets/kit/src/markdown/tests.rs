use super::blocks::{Block, Content};
use super::stream::{Patch, Stream};

fn read(source: &str) -> Vec<Block> {
    Stream::default().read(source).map_or(Vec::new(), |patch| patch.blocks)
}

fn apply(blocks: &mut Vec<Block>, Patch { block, kept, blocks: mut new }: Patch) {
    if kept > 0 {
        match (&mut blocks[block].content, new.remove(0).content) {
            (Content::Blocks(own), Content::Blocks(rest)) => _ = own.splice(kept.., rest),
            (Content::Text(own), Content::Text(rest)) => own.replace_range(kept.., &rest),
            other => panic!("a patch goes on with another kind of block: {other:?}"),
        }
    }
    blocks.splice(block + usize::from(kept > 0).., new);
}

/// Pieces of lines that change the meaning of their neighbours.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "    ",
    "\t",
    "word",
    "é",
    "- ",
    "- a\n",
    "* ",
    "1. ",
    "2) ",
    "10. b\n",
    "> ",
    "# ",
    "```",
    "```rs\n",
    "~~~\n",
    "---",
    "===",
    "|",
    "| a | b |\n",
    "|-|:-:|\n",
    "a|b\n-|-\n",
    "1|2\n",
    "[r]",
    "[R]: /to",
    "[r]: /x\n",
    " \"title",
    "\"",
    "<!--",
    "-->",
    "<div>",
    "<br>",
    "*",
    "`",
    "[x] ",
    "\\",
    "-",
];

#[test]
fn a_document_that_arrives_in_pieces_reads_as_it_does_whole() {
    let cases = std::env::var("PROPTEST_CASES").map_or(600, |count| count.parse().unwrap());
    for mut seed in 1..=cases {
        let mut below = |count: usize| {
            seed = u64::wrapping_mul(seed, 6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (seed >> 33) as usize % count
        };
        let (mut stream, mut source, mut blocks) = (Stream::default(), String::new(), Vec::new());
        for _ in 0..40 {
            let before = source.clone();
            if below(8) == 0 {
                source.truncate(source.floor_char_boundary(source.len().saturating_sub(below(12))));
            }
            let piece = PIECES[below(PIECES.len())];
            source.push_str(
                &piece[..if below(4) == 0 {
                    piece.floor_char_boundary(below(4))
                } else {
                    piece.len()
                }],
            );
            stream.read(&source).into_iter().for_each(|patch| apply(&mut blocks, patch));
            assert_eq!(blocks, read(&source), "from {before:?} to {source:?}");
        }
    }
}

#[test]
fn only_the_end_of_a_long_document_is_read_again() {
    let long = |head: &str, line: &str, tail: &str| {
        format!("[r]: /to\n\n{head}{}{tail}", line.repeat(2000))
    };
    for mut source in [
        long("", "A paragraph with [r].\n\n", ""),
        long("", "1. item\n", "1. "),
        long("```\n", "code\r\n", ""),
        long("a|b\n-|-\n", "1|2\n", "3|"),
        long("", "- item\n", "\nAfter"),
    ] {
        let mut stream = Stream::default();
        stream.read(&source);
        for _ in 0..20 {
            source.push_str("word ");
            let patch = stream.read(&source).unwrap();
            assert!(format!("{patch:?}").len() < 2000, "{}", &source[..40]);
        }
    }
}

#[test]
fn bare_addresses_end_where_a_reader_would_end_them() {
    for (text, wanted) in [
        ("See www.example.org/a.b.", &["http://www.example.org/a.b"][..]),
        ("(https://example.org/wiki/A_(b))), then", &["https://example.org/wiki/A_(b)"]),
        ("www.example.org/q=(a))+b", &["http://www.example.org/q=(a))+b"]),
        (
            "www.example.org/?a=1&b; and http://localhost:80/x<y",
            &["http://www.example.org/?a=1", "http://localhost:80/x"],
        ),
        ("请看https://example.org。好", &["https://example.org"]),
        ("awww.no http:// www. www.a_b.c_d ratio 1:2 @ann `www.code.org`", &[]),
        ("a+b@mail.example. no@mail+x.example no@a.b- no@host", &["mailto:a+b@mail.example"]),
        ("mailto:a@b.c/ xmpp:a@b.c/d@e.f/g", &["mailto:a@b.c", "xmpp:a@b.c/d@e.f"]),
        (
            "https://a.org/__init__.py, www.b.org/a*b*c *x* v@1.2.3",
            &["https://a.org/__init__.py", "http://www.b.org/a*b*c"],
        ),
        ("[https://a.org/x[1]]", &["https://a.org/x[1]"]),
        ("[www.shown.org](to)", &["to"]),
    ] {
        let Content::Inlines(inlines) = &read(text)[0].content else { panic!("{text}") };
        assert_eq!(
            Vec::from_iter(inlines.iter().filter_map(|own| own.look.link.as_deref())),
            wanted
        );
    }
}
