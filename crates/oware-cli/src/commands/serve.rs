//! `oware serve`.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    time::Duration,
};

use anyhow::{Context, anyhow};
use oware_arena::spread;
use oware_core::{Rules, text};
use oware_engine::{Contender, PlayerSpec};
use oware_web::{Offer, Site};

use crate::{
    arguments::{GameArguments, count},
    interrupt,
};

/// Without `--port`, the first of these that is free.
const PORTS: std::ops::Range<u16> = 8048..8068;
/// The checkpoints of a run that the menu offers.
const CHECKPOINTS: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    /// An opponent beside the built-in levels. A run folder also offers its earlier checkpoints
    player: Option<PlayerSpec>,
    #[command(flatten)]
    variant: GameArguments,
    /// The port; 0 is any free one [default: the first free one from 8048]
    #[arg(long, value_name = "N", value_parser = count::<u16>(0, u16::MAX.into()))]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets anyone on your network play
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// A name that the server may be reached by, beside localhost and addresses; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
}

fn address(input: &str) -> Result<IpAddr, &'static str> {
    match text::keyword(input).trim_matches(['[', ']']) {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        address => address.parse().or(Err("it must be an address, such as 127.0.0.1 or 0.0.0.0")),
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let terms = arguments.variant.terms();
    let loaded = arguments.player.as_ref().map(load).transpose()?.unwrap_or_default();
    let contenders = terms.settle(loaded)?;
    let site = Site {
        variant: terms.variant(&contenders)?,
        opponents: contenders.into_iter().rev().map(offer).collect(),
        host_names: arguments.allow_host,
    };
    let listener = listen(arguments.host, arguments.port)?;
    let mut address = listener.local_addr()?;
    if !address.ip().is_loopback() {
        note!("Anyone who can reach {address} can play, and use this machine's processors.");
    }
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    interrupt::catch()?;
    say!("http://{address}/")?;
    note!("Open that in a browser. Ctrl-C stops the server.");
    Ok(site.serve(listener, &interrupt::requested)?)
}

/// The player, or those checkpoints of a run that can be read.
fn load(spec: &PlayerSpec) -> anyhow::Result<Vec<Contender>> {
    let (mut loaded, mut failures) = (Vec::new(), Vec::new());
    for checkpoint in spread(spec, CHECKPOINTS) {
        match Contender::load(checkpoint) {
            Ok(contender) => loaded.push(contender),
            Err(error) => failures.push(anyhow::Error::from(error)),
        }
    }
    if let Some(failure) = failures.pop_if(|_| loaded.is_empty()) {
        return Err(failure);
    }
    failures.iter().for_each(|failure| note!("Left out: {failure:#}"));
    Ok(loaded)
}

/// Its menu entry, which shows no path or command. A network's stands for its weights.
fn offer(contender: Contender) -> Offer {
    // The server keeps no games, so it keeps no trees, and the menu says so.
    let contender = contender.with_reuse(false);
    let spec = contender.spec();
    let (id, name) = match spec.path().and(contender.network()) {
        Some(network) => {
            let (hash, trained) = (&network.sha256()[..8], &network.checkpoint().provenance);
            let time = text::format_duration(Duration::from_secs(trained.seconds.round() as u64));
            let name = format!("Your network, iteration {} ({time}, {hash})", trained.iterations);
            (format!("network-{hash}"), name)
        }
        None if spec.is_perfect() => match contender.rules() {
            Rules::Bantumi => ("perfect".into(), "Perfect".into()),
            rules => (format!("perfect-{rules}"), "Perfect".into()),
        },
        None if spec.runs_a_program() => ("engine".into(), "Your engine".into()),
        None => {
            let text = spec.to_string();
            let name = text.split("table=").next().unwrap_or_default().trim_end_matches([',', ':']);
            (name.into(), name.into())
        }
    };
    Offer { id, name, contender }
}

fn listen(host: IpAddr, port: Option<u16>) -> anyhow::Result<TcpListener> {
    let is_taken = |bound: &io::Result<_>| {
        bound.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse)
    };
    let ports = port.map_or(PORTS.collect(), |port| vec![port]);
    let bound =
        ports.iter().map(|&port| TcpListener::bind((host, port))).find(|bound| !is_taken(bound));
    let address = SocketAddr::new(host, ports[0]);
    (bound.ok_or_else(|| anyhow!("{address} is in use: choose another --port"))?)
        .with_context(|| format!("can't listen on {address}: check --host and --port"))
}
