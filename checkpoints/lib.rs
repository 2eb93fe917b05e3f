//! The shipped checkpoint files. Being a crate is what carries them into source packages.

/// The file for each rule set, in the order of `Rules::ALL`.
pub static FILES: [&[u8]; 5] = [
    include_bytes!("oware.safetensors"),
    include_bytes!("abapa.safetensors"),
    include_bytes!("awari-antilles.safetensors"),
    include_bytes!("awari-oracle.safetensors"),
    include_bytes!("bantumi.safetensors"),
];
