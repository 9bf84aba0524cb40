//! Follows what the compositor says of each seat's selections, and serves the text that the app has
//! copied.

use std::collections::BTreeMap;
use std::os::fd::BorrowedFd;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wayland_client::globals::{GlobalList, GlobalListContents};
use wayland_client::protocol::wl_callback::WlCallback;
use wayland_client::protocol::wl_data_device::{self, WlDataDevice};
use wayland_client::protocol::wl_data_device_manager::WlDataDeviceManager;
use wayland_client::protocol::wl_data_offer::{self, WlDataOffer};
use wayland_client::protocol::wl_data_source::{self, WlDataSource};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum};
use wayland_client::{delegate_noop, event_created_child};
use wayland_protocols::wp::primary_selection::zv1::client::{
    zwp_primary_selection_device_manager_v1::ZwpPrimarySelectionDeviceManagerV1 as PrimaryManager,
    zwp_primary_selection_device_v1::{
        self as primary_device, ZwpPrimarySelectionDeviceV1 as PrimaryDevice,
    },
    zwp_primary_selection_offer_v1::{
        self as primary_offer, ZwpPrimarySelectionOfferV1 as PrimaryOffer,
    },
    zwp_primary_selection_source_v1::{
        self as primary_source, ZwpPrimarySelectionSourceV1 as PrimarySource,
    },
};

use super::Selection;
use super::transfer::{self, TEXT_TYPES};

/// From this version on, a seat's keyboard and pointer can be released.
const SEAT_VERSION: u32 = 3;

type Queue = QueueHandle<Listener>;

/// The MIME types that an offer has.
type Types = Mutex<Vec<String>>;

pub(super) struct Listener {
    pub seats: Arc<Mutex<Seats>>,
    pub is_closed: bool,
}

/// What the listener does on a `sync` callback, when it has handled all earlier events.
pub(super) enum Mark {
    Tell(Sender<()>),
    Close,
}

/// A seat's number in the registry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SeatName(u32);

#[derive(Default)]
struct Seat {
    keyboard: Option<WlKeyboard>,
    pointer: Option<WlPointer>,
    has_focus: bool,
    /// The serial of the user's latest input, which the compositor requires to set a selection.
    serial: u32,
    device: Option<WlDataDevice>,
    offer: Option<WlDataOffer>,
    /// The offer of a drag over the app. It is kept, since destroying it would cancel the drag.
    dragged: Option<WlDataOffer>,
    primary_device: Option<PrimaryDevice>,
    primary_offer: Option<PrimaryOffer>,
}

pub(super) struct Seats {
    manager: Option<WlDataDeviceManager>,
    primary_manager: Option<PrimaryManager>,
    all: BTreeMap<SeatName, Seat>,
    last_used: Option<SeatName>,
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn text_type(offer: &impl Proxy) -> Option<String> {
    let offered = lock(offer.data::<Types>()?);
    TEXT_TYPES.into_iter().find(|wanted| offered.iter().any(|own| own == wanted)).map(Into::into)
}

impl Seats {
    pub fn bind(globals: &GlobalList, queue: &Queue) -> Self {
        let mut seats = Self {
            manager: globals.bind(queue, 1..=3, ()).ok(),
            primary_manager: globals.bind(queue, 1..=1, ()).ok(),
            all: BTreeMap::new(),
            last_used: None,
        };
        for global in globals.contents().clone_list() {
            if global.interface == WlSeat::interface().name {
                seats.add(globals.registry(), SeatName(global.name), global.version, queue);
            }
        }
        seats
    }

    fn add(&mut self, registry: &WlRegistry, name: SeatName, version: u32, queue: &Queue) {
        let seat: WlSeat = registry.bind(name.0, version.min(SEAT_VERSION), queue, name);
        let device = self.manager.as_ref().map(|own| own.get_data_device(&seat, queue, name));
        let primary_device =
            self.primary_manager.as_ref().map(|own| own.get_device(&seat, queue, name));
        self.all.insert(name, Seat { device, primary_device, ..Seat::default() });
    }

    /// A client may use the selections only while it has the keyboard.
    fn focused(&self) -> Option<&Seat> {
        let last_used = self.last_used.and_then(|name| self.all.get(&name));
        last_used.into_iter().chain(self.all.values()).find(|seat| seat.has_focus)
    }

    /// Asks the selection's owner to write it to `pipe`, if it is text.
    pub fn receive(&self, selection: Selection, pipe: BorrowedFd<'_>) -> Option<()> {
        let seat = self.focused()?;
        match selection {
            Selection::Clipboard => {
                let offer = seat.offer.as_ref()?;
                offer.receive(text_type(offer)?, pipe);
            }
            Selection::Primary => {
                let offer = seat.primary_offer.as_ref()?;
                offer.receive(text_type(offer)?, pipe);
            }
        }
        Some(())
    }

    /// Makes `text` the selection, if the compositor has such a selection and the app has the focus.
    pub fn offer(&self, selection: Selection, text: Arc<str>, queue: &Queue) -> Option<()> {
        let seat = self.focused()?;
        match selection {
            Selection::Clipboard => {
                let source = self.manager.as_ref()?.create_data_source(queue, text);
                TEXT_TYPES.into_iter().for_each(|kind| source.offer(kind.into()));
                seat.device.as_ref()?.set_selection(Some(&source), seat.serial);
            }
            Selection::Primary => {
                let source = self.primary_manager.as_ref()?.create_source(queue, text);
                TEXT_TYPES.into_iter().for_each(|kind| source.offer(kind.into()));
                seat.primary_device.as_ref()?.set_selection(Some(&source), seat.serial);
            }
        }
        Some(())
    }
}

impl Listener {
    fn change(&self, name: SeatName, change: impl FnOnce(&mut Seat)) {
        if let Some(seat) = lock(&self.seats).all.get_mut(&name) {
            change(seat);
        }
    }

    fn note_input(&self, name: SeatName, serial: u32) {
        self.change(name, |seat| seat.serial = serial);
        lock(&self.seats).last_used = Some(name);
    }
}

/// Puts `new` in a slot, and has what was there destroyed.
fn replace<T>(slot: &mut Option<T>, new: Option<T>, destroy: impl Fn(&T)) {
    std::mem::replace(slot, new).iter().for_each(destroy);
}

/// Implements `Dispatch` for a kind of object and its data, and for the offers that it announces.
macro_rules! on_event {
    (
        $object:ty, $data:ty, $(announces $opcode:path => $offer:ty,)?
        |$listener:pat_param, $own:pat_param, $event:pat_param, $own_data:pat_param, $queue:pat_param|
        $body:expr
    ) => {
        impl Dispatch<$object, $data> for Listener {
            fn event(
                $listener: &mut Self,
                $own: &$object,
                $event: <$object as Proxy>::Event,
                $own_data: &$data,
                _: &Connection,
                $queue: &Queue,
            ) {
                $body
            }

            $(event_created_child!(Listener, $object, [$opcode => ($offer, Types::default())]);)?
        }
    };
}

delegate_noop!(Listener: WlDataDeviceManager);
delegate_noop!(Listener: PrimaryManager);

on_event!(WlCallback, Mark, |listener, _, _, mark, _| match mark {
    Mark::Tell(sender) => _ = sender.send(()),
    Mark::Close => listener.is_closed = true,
});

on_event!(WlRegistry, GlobalListContents, |listener, registry, event, _, queue| match event {
    wl_registry::Event::Global { name, interface, version }
        if interface == WlSeat::interface().name =>
    {
        lock(&listener.seats).add(registry, SeatName(name), version, queue)
    }
    wl_registry::Event::GlobalRemove { name } =>
        _ = lock(&listener.seats).all.remove(&SeatName(name)),
    _ => {}
});

on_event!(WlSeat, SeatName, |listener, own, event, &name, queue| {
    let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event else { return };
    let can_release = own.version() >= SEAT_VERSION;
    listener.change(name, |seat| {
        if has.contains(Capability::Keyboard) {
            seat.keyboard.get_or_insert_with(|| own.get_keyboard(queue, name));
        } else {
            seat.has_focus = false;
            seat.keyboard.take().filter(|_| can_release).iter().for_each(WlKeyboard::release);
        }
        if has.contains(Capability::Pointer) {
            seat.pointer.get_or_insert_with(|| own.get_pointer(queue, name));
        } else {
            seat.pointer.take().filter(|_| can_release).iter().for_each(WlPointer::release);
        }
    });
});

on_event!(WlKeyboard, SeatName, |listener, _, event, &name, _| match event {
    wl_keyboard::Event::Enter { serial, .. } => {
        listener.change(name, |seat| (seat.has_focus, seat.serial) = (true, serial))
    }
    wl_keyboard::Event::Leave { .. } => listener.change(name, |seat| seat.has_focus = false),
    wl_keyboard::Event::Key { serial, .. } => listener.note_input(name, serial),
    _ => {}
});

on_event!(WlPointer, SeatName, |listener, _, event, &name, _| {
    if let wl_pointer::Event::Button { serial, .. } = event {
        listener.note_input(name, serial);
    }
});

on_event!(
    WlDataDevice, SeatName, announces wl_data_device::EVT_DATA_OFFER_OPCODE => WlDataOffer,
    |listener, _, event, &name, _| listener.change(name, |seat| {
        use wl_data_device::Event;
        match event {
            Event::Selection { id } => replace(&mut seat.offer, id, WlDataOffer::destroy),
            Event::Enter { id, .. } => replace(&mut seat.dragged, id, WlDataOffer::destroy),
            Event::Leave | Event::Drop => replace(&mut seat.dragged, None, WlDataOffer::destroy),
            _ => {}
        }
    })
);

on_event!(
    PrimaryDevice, SeatName, announces primary_device::EVT_DATA_OFFER_OPCODE => PrimaryOffer,
    |listener, _, event, &name, _| listener.change(name, |seat| {
        if let primary_device::Event::Selection { id } = event {
            replace(&mut seat.primary_offer, id, PrimaryOffer::destroy);
        }
    })
);

on_event!(WlDataOffer, Types, |_, _, event, types, _| {
    if let wl_data_offer::Event::Offer { mime_type } = event {
        lock(types).push(mime_type);
    }
});

on_event!(PrimaryOffer, Types, |_, _, event, types, _| {
    if let primary_offer::Event::Offer { mime_type } = event {
        lock(types).push(mime_type);
    }
});

on_event!(WlDataSource, Arc<str>, |_, source, event, text, _| match event {
    wl_data_source::Event::Send { fd, .. } => transfer::write(fd, text.clone()),
    wl_data_source::Event::Cancelled => source.destroy(),
    _ => {}
});

on_event!(PrimarySource, Arc<str>, |_, source, event, text, _| match event {
    primary_source::Event::Send { fd, .. } => transfer::write(fd, text.clone()),
    primary_source::Event::Cancelled => source.destroy(),
    _ => {}
});
