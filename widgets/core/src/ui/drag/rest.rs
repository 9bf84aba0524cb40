//! Tells a target that a drag has come to rest on it, so that a folder can open.

use std::time::Duration;

use super::carried;
use super::spot::Spot;
use crate::tree::WindowId;
use crate::ui::{Timer, Ui, dispatch};

const DELAY: Duration = Duration::from_millis(700);

/// The spot that a drag is resting on. It is kept after its timer fires, so a rest is reported
/// once.
pub(super) struct Rest {
    spot: Spot,
    timer: Timer,
}

/// Restarts the rest timer if the drag is over a new spot, whether or not that spot would accept
/// it.
pub(super) fn move_to(ui: &mut Ui, window: WindowId, to: Option<&Spot>) {
    let Some(carried) = carried::of(ui, window) else { return };
    if carried.rest.as_ref().zip(to).is_some_and(|(rest, to)| rest.spot.is(to)) {
        return;
    }
    let payload = carried.payload.clone();
    if let Some(old) = carried.rest.take() {
        ui.cancel_timer(old.timer);
    }
    let Some(spot) = to.cloned() else { return };
    let Some(rested) = spot.catcher.rested.clone() else { return };
    let Spot { owner, zone, .. } = spot;
    let tell =
        move |ui: &mut Ui| _ = dispatch::as_handler(ui, owner, |ui| rested(ui, &*payload, zone));
    let timer = ui.detached(|ui| ui.after(DELAY, tell));
    if let Some(carried) = carried::of(ui, window) {
        carried.rest = Some(Rest { spot, timer });
    }
}
