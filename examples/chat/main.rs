//! A chat room: 50,000 messages, a reply that streams as Markdown, mentions and search.

mod history;
mod spans;
mod state;
mod thread;

use cloisonne::prelude::*;
use history::PEOPLE;
use spans::avatar;
pub(crate) use state::Chat;

fn main() -> Result<(), cloisonne::Error> {
    cloisonne::run(WindowOptions::new("Chat").size(1040.0, 780.0).min_size(360.0, 420.0), |ui| {
        let chat = Chat::new(ui, 50_000);
        chat.answer(ui);
        window(ui, chat)
    })
}

pub(crate) fn window(ui: &mut Ui, chat: Chat) -> View<Panel> {
    let (sheet, errors) = Stylesheet::parse(include_str!("chat.css"));
    errors.into_iter().for_each(cloisonne::log_error);
    ui.set_stylesheet(sheet);
    let title = label("# launch").class("title").role(Role::Heading);
    let header = row().class("header").child(title).child(search(ui, chat));
    let room = column().class("room").child(header).child(thread::thread(chat));
    let find = |ui: &mut Ui| ui.find("search").into_iter().for_each(|field| ui.focus(field));
    row()
        .child(sidebar())
        .child(room.child(composer(ui, chat)))
        .shortcut(Shortcut::command('f'), find)
}

fn sidebar() -> View<Panel> {
    let person = |(name, job)| {
        let words = column().child(label(name)).child(label(job).class("job"));
        row().class("person").child(avatar(name)).child(words)
    };
    let schemes =
        [(None, "Auto"), (Some(ColorScheme::Light), "Light"), (Some(ColorScheme::Dark), "Dark")];
    let scheme = radio_group(schemes).class("segmented").label("Theme");
    (column().class("sidebar").child(label("Enamel").class("brand")))
        .child(label("In this room").class("caption"))
        .child(scroll_view(column().children(PEOPLE.map(person))))
        .child(scheme.on_change(|ui, &scheme| ui.set_color_scheme(scheme)))
}

fn search(ui: &mut Ui, chat: Chat) -> View<Panel> {
    let start_again = move |ui: &mut Ui, _| {
        chat.current_hit.set(ui, None);
        chat.step(ui, 0);
    };
    ui.watch(move |ui| chat.query.get(ui), start_again);
    let field = (text_input().id("search").label("Search").placeholder("Search").value(chat.query))
        .on_submit(move |ui, _| chat.step(ui, 1))
        .shortcut(Key::Escape, move |ui| chat.query.set(ui, String::new()));
    let count = text(move |ui| match (chat.place_of_hit(ui), chat.hits.read(ui).len()) {
        _ if chat.query.read(ui).is_empty() => String::new(),
        (Some(place), all) => format!("{} of {all}", place + 1),
        (None, all) => format!("{all} found"),
    });
    let step = |name, path, by| {
        let arrow = icon_button(name, path).class("ghost").on_click(move |ui| chat.step(ui, by));
        arrow.disabled(move |ui| chat.hits.read(ui).is_empty())
    };
    (row().class("search").child(field).child(count))
        .children([step("Older hit", "M6 15l6-6 6 6", 1), step("Newer hit", "M6 9l6 6 6-6", -1)])
}

fn composer(ui: &mut Ui, chat: Chat) -> View<Panel> {
    let draft = ui.signal(String::new());
    let is_blank = move |ui: &Ui| draft.read(ui).trim().is_empty();
    let send = move |ui: &mut Ui| {
        if !is_blank(ui) {
            let text = std::mem::take(draft.write(ui));
            chat.post(ui, "You", text.trim());
            chat.answer(ui);
            chat.show(ui, chat.entries.read(ui).len() - 1);
        }
    };
    let people = |_: &Ui, _: &str| PEOPLE.map(|(name, _)| (name, name.to_owned())).to_vec();
    let field = (text_area().label("Message").placeholder("Write a message, or @ someone"))
        .rows(1..=6)
        .value(draft)
        .complete(completion('@', people).icon(|&name| avatar(name)))
        .on_submit(move |ui, _| send(ui));
    let button = icon_button("Send", "M12 19V5m-6 6l6-6 6 6").class("primary").disabled(is_blank);
    row().class("composer").child(field.autofocus()).child(button.on_click(send))
}

fn icon_button(name: &str, path: &str) -> View<Button> {
    let pen = r#"fill="none" stroke="currentColor" stroke-width="2.2" stroke-linecap="round""#;
    let drawing = format!(r#"<svg viewBox="0 0 24 24"><path d="{path}" {pen}/></svg>"#);
    button(icon(&*drawing)).class("round").label(name).tooltip(name)
}
