//! Keeps the design from one visit to the next, and passes it on in links.

use cloisonne::prelude::*;
use cloisonne::system::{self, Address};

use super::Design;
use super::packing::{pack, unpack};

const STORED: &str = "gallery-design";
/// Where a stored design that cannot be read is moved, so that the next edit does not destroy it.
const SET_ASIDE: &str = "gallery-design-unread";
const IN_LINK: &str = "studio/";

/// The design in the part of an address after its `#`.
pub fn word_in(fragment: &str) -> Option<&str> {
    let (page, word) = fragment.split_at_checked(IN_LINK.len())?;
    page.eq_ignore_ascii_case(IN_LINK).then_some(word)
}

pub fn copy_link(ui: &mut Ui, design: Design) -> Option<String> {
    let word = pack(design.style(ui));
    let fault =
        word.as_ref().err().map(|fault| format!("There can be no link: the design {fault}."));
    design.fault.set(ui, fault);
    // The query holds the sender's own settings.
    let page: Address = ui.address().join("?");
    Some(page.with_fragment(&format!("{IN_LINK}{}", word.ok()?)).to_string())
}

/// Brings back the stored design, and from then on stores each change and opens links.
pub fn keep(ui: &mut Ui, design: Design) {
    design.is_kept.set(ui, true);
    system::load(ui, STORED, move |ui, stored| {
        match stored.map(|word| word.map(|word| (unpack(&word), word))) {
            Ok(None) => {}
            Ok(Some((Ok(style), _))) => design.restore(ui, style),
            Ok(Some((Err(fault), word))) => {
                system::store(ui, SET_ASIDE, Some(&word), |_, _| {});
                let fault = format!("Your stored design {fault}. It is set aside as {SET_ASIDE}.");
                design.fault.set(ui, Some(fault));
            }
            Err(error) => {
                design.fault.set(ui, Some(format!("Your design cannot be kept: {error}.")))
            }
        }
        follow(ui, design);
    });
}

fn follow(ui: &mut Ui, design: Design) {
    // A design that came by a link replaces the stored one only once it is edited.
    let unedited = ui.signal(design.style(ui).clone());
    ui.watch(
        |ui| word_in(&ui.address().fragment()).map(String::from),
        move |ui, word| match word.as_deref().map(unpack) {
            None => {}
            Some(Ok(style)) => {
                unedited.set(ui, style.clone());
                design.open(ui, style);
            }
            Some(Err(fault)) => {
                let fault = format!("The design in this link {fault}. Yours is unchanged.");
                design.fault.set(ui, Some(fault));
            }
        },
    );
    ui.watch(
        move |ui| design.style(ui).clone(),
        move |ui, style| {
            if std::mem::replace(unedited.write(ui), style.clone()) != style {
                store(ui, design, &style);
            }
        },
    );
}

fn store(ui: &mut Ui, design: Design, style: &Style) {
    let report = move |ui: &mut Ui, cause: Option<String>| {
        let advice = "Copy its CSS before you leave";
        design
            .fault
            .set(ui, cause.map(|cause| format!("Your design is not kept: {cause}. {advice}.")));
    };
    match pack(style) {
        Ok(word) => system::store(ui, STORED, Some(&word), move |ui, stored| {
            report(ui, stored.err().map(|error| error.to_string()))
        }),
        Err(fault) => report(ui, Some(format!("it {fault}"))),
    }
    // A reload would otherwise open the link again, over the edit.
    if word_in(&ui.address().fragment()).is_some() {
        ui.replace_address(ui.address().clone().with_fragment("studio"));
    }
}
