//! Reads what users stored with the last release. The arguments are its stylesheets.

use cloisonne::WindowPlacement;
use cloisonne::prelude::{DockLayout, Stylesheet};

const PLACEMENTS: [&str; 3] = [
    "window-placement 1 size=640x480 position=20,40 mode=maximized",
    "window-placement 1 size=300x200 position=-5,7 mode=normal",
    "window-placement 1 size=640.5x480 mode=full-screen",
];
const DOCK_LAYOUTS: [&str; 2] = [
    "dock-layout 1 row=0.3 pane shown=files column=0.5 active-pane tab=a.txt shown=b%20c.txt pane shown=log",
    "dock-layout 1 active-pane shown=%C3%A9t%C3%A9",
];

fn main() {
    let paths = Vec::from_iter(std::env::args().skip(1));
    assert!(!paths.is_empty(), "no stylesheets were given");
    for path in &paths {
        let (_, errors) = Stylesheet::parse(&std::fs::read_to_string(path).unwrap());
        assert_eq!(errors, [], "{path}");
    }
    // Nothing is lost if each is written as it was read.
    for saved in PLACEMENTS {
        assert_eq!(saved.parse::<WindowPlacement>().unwrap().to_string(), saved);
    }
    for saved in DOCK_LAYOUTS {
        let layout = DockLayout::restore(saved, |name| Some(name.to_owned())).unwrap();
        assert_eq!(layout.save(|name| Some(name.clone())), saved);
    }
    println!("{} stylesheets and the saved files were read whole.", paths.len());
}
