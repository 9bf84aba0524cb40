//! Style and layout alone, of panels that each hold a label.

use crate::app::{SIZE, cards};
use crate::{Suite, time};

const PANELS: [usize; 3] = [1000, 10_000, 100_000];

pub fn run(suite: &mut Suite) {
    suite.compare("layout/first", &PANELS, |panels| {
        move |_| {
            let (mut app, _) = cards(2 * panels);
            time(|| app.lay_out())
        }
    });
    suite.compare("layout/one change", &PANELS, |panels| {
        let (app, number) = cards(2 * panels);
        let mut app = app.painted();
        move |step| {
            time(|| {
                number.set(app.0.ui_mut(), 100 + step % 900);
                app.lay_out();
            })
        }
    });
    suite.compare("layout/resize", &PANELS, |panels| {
        let mut app = cards(2 * panels).0.painted();
        move |step| {
            time(|| {
                app.resize([[1792, 1920][step % 2], SIZE[1]], 1.0);
                app.lay_out();
            })
        }
    });
}
