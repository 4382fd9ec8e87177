//! Gamepads, each known by SDL's id of it.

use std::time::Duration;

use cuelight::window::{Axis, Event, Key, PadEvent};
use sdl2::{
    GameControllerSubsystem,
    controller::{self, Button, GameController},
    event::Event as SdlEvent,
};

pub struct Pads {
    system: GameControllerSubsystem,
    open: Vec<GameController>,
}

impl Pads {
    pub fn new(system: GameControllerSubsystem) -> Self {
        Self { system, open: Vec::new() }
    }

    /// An event in the host's terms, if it is a gamepad's.
    pub fn take(&mut self, event: &SdlEvent) -> Option<Event> {
        use SdlEvent as E;
        let (id, event) = match *event {
            E::ControllerDeviceAdded { which, .. } => {
                self.open.retain(GameController::attached);
                self.open.push(self.system.open(which).ok()?);
                (self.open.last()?.instance_id(), PadEvent::Plugged)
            }
            E::ControllerDeviceRemoved { which, .. } => (which, PadEvent::Unplugged),
            E::ControllerButtonDown { which, button, .. } => {
                (which, PadEvent::Button(key(button)?, true))
            }
            E::ControllerButtonUp { which, button, .. } => {
                (which, PadEvent::Button(key(button)?, false))
            }
            E::ControllerAxisMotion { which, axis: moved, value, .. } => {
                (which, PadEvent::Axis(axis(moved), f32::from(value) / f32::from(i16::MAX)))
            }
            _ => return None,
        };
        Some(Event::Pad(id, event))
    }

    pub fn rumble(&mut self, id: u32, strength: f32, lasts: Duration) {
        let strength = (strength * f32::from(u16::MAX)) as u16;
        for pad in self.open.iter_mut().filter(|pad| pad.instance_id() == id) {
            // Many have no motors.
            pad.set_rumble(strength, strength, lasts.as_millis() as u32).ok();
        }
    }
}

fn key(button: Button) -> Option<Key> {
    Key::named(match button {
        Button::A => "pad_south",
        Button::B => "pad_east",
        Button::X => "pad_west",
        Button::Y => "pad_north",
        Button::Back => "pad_select",
        Button::Start => "pad_start",
        Button::LeftStick => "pad_left_stick",
        Button::RightStick => "pad_right_stick",
        Button::LeftShoulder => "pad_left_shoulder",
        Button::RightShoulder => "pad_right_shoulder",
        Button::DPadUp => "pad_up",
        Button::DPadDown => "pad_down",
        Button::DPadLeft => "pad_left",
        Button::DPadRight => "pad_right",
        _ => return None,
    })
}

fn axis(axis: controller::Axis) -> Axis {
    match axis {
        controller::Axis::LeftX => Axis::StickX,
        controller::Axis::LeftY => Axis::StickY,
        controller::Axis::TriggerLeft => Axis::LeftTrigger,
        controller::Axis::TriggerRight => Axis::RightTrigger,
        controller::Axis::RightX => Axis::AimX,
        controller::Axis::RightY => Axis::AimY,
    }
}

#[cfg(test)]
mod tests {
    use sdl2::sys;

    use super::*;

    #[test]
    #[allow(unsafe_code, reason = "the bindings have no virtual pads")]
    fn a_virtual_pad_has_both_sticks_and_its_buttons_by_place() {
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let context = crate::window::start().unwrap();
        let (pads, mut pump) = (context.game_controller().unwrap(), context.event_pump().unwrap());
        let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_UNKNOWN;
        // SAFETY: the joystick system is running.
        let index = unsafe { sys::SDL_JoystickAttachVirtual(kind, 4, 2, 0) };
        let mut id = context.joystick().unwrap().device_guid(index as u32).unwrap().string();
        // A mapping leaves out the checksum of the pad's name.
        id.replace_range(4..8, "0000");
        let sticks = "leftx:a0,lefty:a1,rightx:a2,righty:a3";
        // SDL lists a Nintendo pad twice: by its labels, and by place. Button 0 is south and bears a B.
        for (buttons, when) in [("a:b0,b:b1", "!"), ("a:b1,b:b0", "")] {
            let hint = format!("hint:{when}SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1");
            pads.add_mapping(&format!("{id},Pad,{buttons},{sticks},{hint},")).unwrap();
        }
        // SDL tells of a pad only if its mapping is known as it is plugged in.
        // SAFETY: the joystick system is running.
        unsafe { sys::SDL_JoystickDetachVirtual(index) };
        pump.poll_iter().for_each(drop);
        // SAFETY: the same.
        let index = unsafe { sys::SDL_JoystickAttachVirtual(kind, 4, 2, 0) };
        let mut open = Pads::new(pads);
        let mut seen = || Vec::from_iter(pump.poll_iter().filter_map(|event| open.take(&event)));
        let [Event::Pad(pad, PadEvent::Plugged)] = seen()[..] else { panic!("no pad was plugged") };
        // SAFETY: the pad is open, so its joystick is valid.
        unsafe {
            let joystick = sys::SDL_JoystickFromInstanceID(pad as i32);
            sys::SDL_JoystickSetVirtualButton(joystick, 0, 1);
            sys::SDL_JoystickSetVirtualAxis(joystick, 1, i16::MAX);
            sys::SDL_JoystickSetVirtualAxis(joystick, 2, -i16::MAX);
        }
        let south = PadEvent::Button(Key::named("pad_south").unwrap(), true);
        let wanted = [PadEvent::Axis(Axis::StickY, 1.0), PadEvent::Axis(Axis::AimX, -1.0), south];
        assert_eq!(seen(), wanted.map(|event| Event::Pad(pad, event)));
        // SAFETY: the joystick system is running.
        unsafe { sys::SDL_JoystickDetachVirtual(index) };
        assert!(seen().contains(&Event::Pad(pad, PadEvent::Unplugged)));
    }
}
