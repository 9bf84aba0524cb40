//! Fails unless each file that it is given is a stylesheet with no errors.

use cloisonne::prelude::Stylesheet;

fn main() {
    let paths = Vec::from_iter(std::env::args().skip(1));
    assert!(!paths.is_empty(), "no stylesheets were given");
    let mut faults = 0;
    for path in &paths {
        let (_, errors) = Stylesheet::parse(&std::fs::read_to_string(path).unwrap());
        errors.iter().for_each(|error| eprintln!("{path}: {error}"));
        faults += errors.len();
    }
    println!("{} stylesheets read, with {faults} errors", paths.len());
    std::process::exit(i32::from(faults > 0));
}
