//! The grid, formats, forms and the admin example. Each is timed up to the display list.

#[allow(dead_code, unused_imports, reason = "the example's own `main` is not run")]
#[path = "../../examples/admin/main.rs"]
mod example;

use std::collections::HashMap;
use std::hint::black_box;

use cloisonne::Input;
use cloisonne::prelude::*;
use cloisonne::text::Locale;
use example::{Book, EUROS};

use crate::app::{App, shown};
use crate::{Suite, time};

fn strike(app: &mut App, key: Key) {
    app.input(Input::KeyDown(key, None));
    app.input(Input::KeyUp(key));
}

fn command(app: &mut App, letter: char) {
    app.input(Input::Modifiers(Modifiers::COMMAND));
    strike(app, letter.into());
    app.input(Input::Modifiers(Modifiers::NONE));
}

fn german(ui: &mut Ui) {
    ui.set_locale(Locale::new("de-DE").expect("a tag"));
}

fn day(number: usize) -> Date {
    Date::new(2020, 1, 1).and_then(|first| first.plus_days((number % 9000) as i32)).expect("a day")
}

/// A thousand rows for each column, of text, money and dates in turn. The cursor is in the first cell.
fn sheet(columns: usize) -> App {
    let mut app = App::new(|ui| {
        german(ui);
        let edited = ui.signal(HashMap::new());
        let column = |at: usize| {
            let editor =
                [CellEditor::Text, CellEditor::Formatted(EUROS, 0.0..=1e9), CellEditor::Date];
            TableColumn::values(format!("Column {at}"), editor[at % 3].clone(), move |ui, row| {
                edited.read(ui).get(&(row, at)).cloned().unwrap_or_else(|| match at % 3 {
                    0 => CellValue::Text(format!("Lot {row}")),
                    1 => CellValue::Number((row * 37 + at) as f64 / 4.0),
                    _ => CellValue::Date(day(row + at)),
                })
            })
        };
        let grid = table(move |_| 0..columns * 1000, (0..columns).map(column));
        grid.frozen_columns(1).on_edit(move |ui, edit| {
            let cells = edit.cells.iter().map(|cell| ((cell.row, cell.column), cell.new.clone()));
            edited.write(ui).extend(cells);
        })
    })
    .painted();
    [Key::Tab; 2].into_iter().for_each(|key| strike(&mut app, key));
    app.painted()
}

fn grid(suite: &mut Suite) {
    const COLUMNS: [usize; 2] = [100, 1000];
    let there_and_back = |keys: [Key; 2], far: usize| {
        move |columns| {
            let mut app = sheet(columns);
            move |step: usize| shown(&mut app, |app| strike(app, keys[step / far % 2]))
        }
    };
    suite.compare("grid/arrow", &COLUMNS, there_and_back([Key::Down, Key::Up], 20));
    suite.compare("grid/page down", &COLUMNS, there_and_back([Key::PageDown, Key::PageUp], 1000));
    suite.compare("grid/end and home", &COLUMNS, there_and_back([Key::End, Key::Home], 1));
    suite.compare("grid/paste", &[3000, 30_000], |cells| {
        let mut app = sheet(100);
        move |step| {
            let line = |row| format!("Lot {step}\t{},50\t{}\n", row + step, day(row + step));
            app.0.ui_mut().set_clipboard_text(&String::from_iter((0..cells / 3).map(line)));
            shown(&mut app, |app| command(app, 'v'))
        }
    });
}

fn formats(suite: &mut Suite) {
    let mut each = |name, work: fn(&Ui, usize)| {
        suite.compare(name, &[1000, 10_000], |count| {
            let mut app = App::new(|_| panel());
            german(app.0.ui_mut());
            move |_| time(|| (0..count).for_each(|number| work(app.0.ui(), number)))
        });
    };
    each("formats/write amounts", |ui, n| _ = black_box(EUROS.format(ui, n as f64 * 12.25)));
    each("formats/read amounts", |ui, n| {
        _ = EUROS.parse(ui, &format!("{n},50 €")).expect("an amount")
    });
    each("formats/write dates", |ui, n| _ = black_box(DateFormat::Short.format(ui, day(n))));
    each("formats/read dates", |ui, n| {
        DateFormat::parse(ui, &format!("{}.3.2027", n % 31 + 1)).expect("a date");
    });
}

fn small_things(suite: &mut Suite) {
    suite.compare("form/refused Enter", &[10, 100], |count| {
        let mut made = None;
        let mut app = App::new(|ui| {
            let form = *made.insert(Form::new(ui));
            let field = |_| form_field("Name", text_input()).validate(|_| Some("Needed".into()));
            scroll_view(form_panel(form, |_| {}).children((0..count).map(field)))
        });
        strike(&mut app, Key::Tab);
        move |_| {
            made.expect("the view was built").discard_drafts(app.0.ui_mut());
            app.frame();
            shown(&mut app, |app| strike(app, Key::Enter))
        }
    });
    suite.compare("boxes/first frame", &[100, 1000], |count| {
        let line = |number| {
            (row().child(avatar(&format!("Buyer {number}"))).child(badge("Paid").class("success")))
                .child(removable_chip(format!("Lot {number}"), |_| {}))
                .child(skeleton())
        };
        move |_| {
            time(|| {
                _ = App::new(|_| scroll_view(column().children((0..count).map(line)))).painted()
            })
        }
    });
    suite.compare("blocking/results", &[100, 1000], |count| {
        let mut app = App::new(|_| panel());
        let left = app.0.ui_mut().signal(0);
        move |_| {
            time(|| {
                left.set(app.0.ui_mut(), count);
                for _ in 0..count {
                    app.0.ui_mut().spawn_blocking(|| 1, move |ui, one| *left.write(ui) -= one);
                }
                while left.get(app.0.ui()) > 0 {
                    app.lay_out();
                }
            })
        }
    });
}

fn admin(suite: &mut Suite) {
    let mut each = |name, change: fn(&mut Ui, Book, usize)| {
        suite.compare(name, &[5000, 50_000], |count| {
            let mut made = None;
            let app = App::new(|ui| {
                let book = *made.insert(Book::new(ui));
                book.orders.set(ui, example::examples(count, day(200)));
                example::window(ui, book)
            });
            let (mut app, book) = (app.painted(), made.expect("the view was built"));
            move |step| shown(&mut app, |app| change(app.0.ui_mut(), book, step))
        });
    };
    each("admin/edit", |ui, book, step| {
        let newest = book.orders.write(ui).last_mut().expect("an order");
        newest.0[4] = CellValue::Number((step % 50 + 100) as f64);
    });
    each("admin/pan", |ui, book, step| {
        let [from, to] = [30, 120].map(|first| day(first + step % 60).utc_seconds());
        book.viewport.set(ui, Viewport::Between(from, to));
    });
}

pub fn run(suite: &mut Suite) {
    grid(suite);
    formats(suite);
    small_things(suite);
    admin(suite);
}
