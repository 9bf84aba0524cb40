//! The admin example, used as a clerk would.

#[allow(dead_code, unused_imports, reason = "the example's own `main` is not run")]
#[path = "../../examples/admin/main.rs"]
mod example;

use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use example::Book;

fn open() -> (Harness, Book) {
    let mut made = None;
    let mut app = Harness::new(|ui| {
        let book = *made.insert(Book::new(ui));
        book.orders.set(ui, example::examples(500, Date::new(2027, 3, 14).unwrap()));
        example::window(ui, book)
    });
    app.resize([1320, 860], 1.0);
    (app, made.unwrap())
}

fn shows_revenue(app: &Harness, book: Book) -> bool {
    let sum = book.orders.read(app.ui()).iter().map(|order| order.total()).sum();
    app.try_find(Role::Label, &example::EUROS.decimals(0).format(app.ui(), sum)).is_some()
}

#[test]
fn an_edit_reaches_the_charts_and_can_be_undone() {
    let (mut app, book) = open();
    let quantity = |app: &Harness| book.orders.read(app.ui())[499].number(4);
    let before = quantity(&app);
    app.click(app.find_all(Role::GridCell)[4]);
    app.type_text("1,000\n");
    assert!(quantity(&app) == 1000.0 && shows_revenue(&app, book));
    app.press(Shortcut::command('z'));
    assert!(quantity(&app) == before && shows_revenue(&app, book));
}

#[test]
fn a_half_filled_form_lasts_through_each_language_and_is_sent_in_german() {
    let (mut app, book) = open();
    app.click(app.find(Role::TextInput, "Customer"));
    app.type_text("Ada\n");
    assert_eq!(app.labels(Role::Label).iter().filter(|text| *text == "This is needed").count(), 2);
    app.click(app.find(Role::RadioButton, "العربية"));
    let customer = app.find(Role::TextInput, "العميل");
    assert!(app.ui().bounds(customer).unwrap().x1 < 400.0);
    app.click(app.find(Role::RadioButton, "Deutsch"));
    app.click(customer);
    app.type_text("\tSchale\t");
    app.press(Shortcut::command('a'));
    app.type_text("13.03.2027\t\t\t1.234,5\n");
    let orders = book.orders.read(app.ui());
    assert_eq!((orders.len(), orders[500].total()), (501, 1234.5));
    let first = ["Ada", "Schale", "Neu", "13.03.2027", "1", "1.234,50\u{A0}€"];
    assert_eq!(app.labels(Role::GridCell)[..6], first);
}

#[test]
fn zooming_one_chart_narrows_the_grid_until_its_chip_is_removed() {
    let (mut app, book) = open();
    app.click(app.find(Role::Figure, "Pieces"));
    app.type_text("++");
    assert!(app.try_find(Role::Label, "500").is_none() && !shows_revenue(&app, book));
    app.click(app.find(Role::Button, "Remove Period in view"));
    assert!(app.try_find(Role::Label, "500").is_some() && shows_revenue(&app, book));
}
