//! Changes to the dashboard example at 3840x2160 and scale 2, until the GPU is done.

use cloisonne::prelude::*;

use crate::Suite;
use crate::app::{App, GPU, Screen};
use crate::dashboard::{Sample, Traffic, dashboard};

const SIZE: [u32; 2] = [3840, 2160];

/// Where the clock starts.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Change,
    DisplayList,
}

fn bench(suite: &mut Suite, name: &str, start: Start, change: fn(&mut Ui, Signal<Traffic>, usize)) {
    suite.compare(name, &[SIZE[0] as usize], |_| {
        let (mut screen, mut made) = (Screen::new(&GPU, SIZE), None);
        let mut app = App::new(|ui| {
            let traffic = *made.insert(ui.signal(Traffic::new()));
            dashboard(ui, traffic)
        });
        let traffic = made.expect("the view was built");
        screen.show(&mut app, |app| app.resize(SIZE, 2.0));
        move |step| {
            let widgets = crate::time(|| {
                change(app.0.ui_mut(), traffic, step);
                app.frame();
            });
            let [_, renderer] = screen.show(&mut app, |_| {});
            if start == Start::Change { widgets + renderer } else { renderer }
        }
    });
}

pub fn run(suite: &mut Suite) {
    bench(suite, "dashboard/new sample", Start::Change, |ui, traffic, step| {
        traffic.write(ui).push(Sample::at(1000 + step as u32));
    });
    let switch = |ui: &mut Ui, _, step: usize| {
        ui.set_color_scheme(Some([ColorScheme::Dark, ColorScheme::Light][step % 2]));
    };
    bench(suite, "dashboard/light to dark", Start::Change, switch);
    bench(suite, "dashboard/whole redraw", Start::DisplayList, switch);
}
