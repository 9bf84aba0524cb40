//! The form that adds an order.

use cloisonne::prelude::*;

use super::orders::{Book, EUROS, ITEMS, Order, PIECES};
use super::words;

pub fn new_order(ui: &mut Ui, book: Book, toasts: Toasts) -> View<FormPanel> {
    let (form, customer, item) = (Form::new(ui), ui.signal(String::new()), ui.signal(None));
    let (day, count, price) =
        (ui.signal(Some(Date::today())), ui.signal(Some(1.0)), ui.signal(None));
    let add = move |ui: &mut Ui| {
        let all = (item.get(ui), day.get(ui), count.get(ui), price.get(ui));
        let (Some(kind), Some(day), Some(pieces), Some(each)) = all else { return };
        let name = std::mem::take(customer.write(ui));
        book.orders.write(ui).push(Order::new(name.trim(), [kind, 0], day, [pieces, each]));
        item.set(ui, None);
        price.set(ui, None);
        form.discard_drafts(ui);
        toasts.show(ui, ui.translate("The order was added"));
    };
    let items = |ui: &Ui| ITEMS.map(|name| ui.translate(name)).into_iter().enumerate().collect();
    let count_field = number_field(PIECES).range(1.0..=9999.0).value(count);
    let price_field = number_field(EUROS).range(0.0..=1e5).value(price);
    let is_named = move |ui: &Ui| !customer.read(ui).trim().is_empty();
    (form_panel(form, add).class("card"))
        .child(words("New order").class("heading").role(Role::Heading))
        .child(needed("Customer", text_input().value(customer), is_named))
        .child(needed("Item", combo_box(item, items), move |ui| item.get(ui).is_some()))
        .child(needed("Date", date_picker().value(day), move |ui| day.get(ui).is_some()))
        .child(needed("Quantity", count_field, move |ui| count.get(ui).is_some()))
        .child(needed("Price", price_field, move |ui| price.get(ui).is_some()))
        .child(submit_button(words("Add the order")))
}

fn needed<W: cloisonne::Widget>(
    caption: &'static str,
    control: View<W>,
    is_given: impl Fn(&Ui) -> bool + 'static,
) -> View<FormField> {
    form_field(caption, control)
        .bind(FormField::set_caption, move |ui| ui.translate(caption))
        .validate(move |ui| (!is_given(ui)).then(|| ui.translate("This is needed")))
}
