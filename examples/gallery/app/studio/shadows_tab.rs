//! The controls of each shadow.

use cloisonne::prelude::*;

use super::super::dials::{dial, named, well};
use super::super::icons;
use super::values::{self, length, list, split, with};
use super::{Design, section_with};

/// One shadow, as its words. An edit leaves the others as they were given.
#[derive(Default)]
struct Words {
    is_inset: bool,
    /// Across, down, blur and spread.
    lengths: Vec<String>,
    color: String,
}

impl Words {
    fn read(shadow: &str) -> Self {
        let mut words = Self::default();
        for word in split(shadow, ' ') {
            match word {
                _ if word == "inset" => words.is_inset = true,
                _ if word.parse::<ColorValue>().is_ok() => words.color = word,
                _ => words.lengths.push(word),
            }
        }
        words.lengths.resize(4, "0".into());
        words
    }

    fn write(&self) -> String {
        format!(
            "{} {} {}",
            if self.is_inset { "inset" } else { "" },
            self.lengths.join(" "),
            self.color
        )
    }
}

fn shadows(style: &Style) -> Vec<String> {
    list(style, "box-shadow", ',')
}

fn change(style: Style, change: impl FnOnce(&mut Vec<String>)) -> Style {
    let mut all = shadows(&style);
    change(&mut all);
    with(style, "box-shadow", &all.join(", "))
}

pub fn tab(design: Design) -> View<Panel> {
    let count = move |ui: &Ui| shadows(design.style(ui)).len();
    let add = button("Add a shadow").disabled(move |ui| count(ui) >= 16).on_click(move |ui| {
        design.step(ui, |style| change(style, |all| all.push("0 12px 32px #0006".into())))
    });
    (column().class("sections"))
        .keyed(move |ui| Vec::from_iter(0..count(ui)), move |_, &index| controls(design, index))
        .child(add)
}

fn controls(design: Design, index: usize) -> View<Panel> {
    let read =
        move |ui: &Ui| Words::read(shadows(design.style(ui)).get(index).map_or("", String::as_str));
    let edit = move |ui: &mut Ui, edit: &dyn Fn(&mut Words)| {
        let mut words = read(ui);
        edit(&mut words);
        design.edit(ui, |style| {
            change(style, |all| all.get_mut(index).into_iter().for_each(|own| *own = words.write()))
        });
    };
    let ranges = [
        ("Across", -60.0..=60.0),
        ("Down", -60.0..=60.0),
        ("Blur", 0.0..=120.0),
        ("Spread", -40.0..=40.0),
    ];
    let dials = ranges.into_iter().enumerate().map(|(at, (name, range))| {
        dial(
            name,
            range,
            move |ui| length(&read(ui).lengths[at], 0.0),
            move |ui, to| edit(ui, &|words| words.lengths[at] = format!("{to}px")),
        )
    });
    let number = index + 1;
    let color = well(
        &format!("Colour of shadow {number}"),
        move |ui| values::color(&read(ui).color).unwrap_or(Color::BLACK),
        move |ui, color| edit(ui, &|words| words.color = ColorValue::from(color).to_string()),
    );
    let inset = (checkbox("Inset").bind(Control::set_value, move |ui| read(ui).is_inset))
        .on_change(move |ui, &is_inset| edit(ui, &|words| words.is_inset = is_inset));
    let remove = icons::button(&format!("Remove shadow {number}"), icons::CLOSE)
        .on_click(move |ui| design.step(ui, |style| change(style, |all| _ = all.remove(index))));
    section_with(&format!("Shadow {number}"), remove)
        .children(dials)
        .child(named("Colour").child(color).child(inset))
}
