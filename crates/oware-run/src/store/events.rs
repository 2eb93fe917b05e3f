//! TensorBoard's event file: the few fields of its messages that scalars need, in TFRecord frames.

use std::time::SystemTime;

use crc::{CRC_32_ISCSI, Crc};
use prost::Message;

#[derive(Message)]
struct Event {
    #[prost(double, tag = "1")]
    wall_time: f64,
    #[prost(int64, tag = "2")]
    step: i64,
    #[prost(string, tag = "3")]
    file_version: String,
    #[prost(message, optional, tag = "5")]
    summary: Option<Summary>,
}

#[derive(Message)]
struct Summary {
    #[prost(message, repeated, tag = "1")]
    value: Vec<Value>,
}

#[derive(Message)]
struct Value {
    #[prost(string, tag = "1")]
    tag: String,
    /// Optional, so that a zero is written too.
    #[prost(float, optional, tag = "2")]
    simple_value: Option<f32>,
}

/// The record that a file starts with.
pub fn header(time: SystemTime) -> Vec<u8> {
    record(time, Event { file_version: "brain.Event:2".into(), ..Event::default() })
}

/// The record of one step's values.
pub fn scalars<'a>(
    time: SystemTime,
    step: u64,
    values: impl IntoIterator<Item = (&'a str, f64)>,
) -> Vec<u8> {
    let scalar =
        |(tag, value): (&str, _)| Value { tag: tag.into(), simple_value: Some(value as f32) };
    let summary = Some(Summary { value: values.into_iter().map(scalar).collect() });
    record(time, Event { step: step as i64, summary, ..Event::default() })
}

fn record(time: SystemTime, event: Event) -> Vec<u8> {
    let wall_time = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64();
    let message = Event { wall_time, ..event }.encode_to_vec();
    let length = (message.len() as u64).to_le_bytes();
    [&length[..], &masked_crc(&length), &message, &masked_crc(&message)].concat()
}

fn masked_crc(bytes: &[u8]) -> [u8; 4] {
    const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
    CRC.checksum(bytes).rotate_right(15).wrapping_add(0xA282_EAD8).to_le_bytes()
}
