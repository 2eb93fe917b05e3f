//! Where burn computes: the CPU, or a GPU that a cargo feature adds.

use std::panic::{self, AssertUnwindSafe};

use burn::tensor;
use oware_run::config::DeviceKind;
use parking_lot::{Mutex, MutexGuard};

use crate::Error;

/// A device that is ready for use.
#[derive(Clone, Debug)]
pub struct Device {
    pub(crate) burn: tensor::Device,
    /// What a GPU calls itself.
    adapter: Option<String>,
}

impl Device {
    /// The CPU, which every build has.
    pub fn cpu() -> Self {
        Self { burn: tensor::Device::flex(), adapter: None }
    }

    /// Opens a device, if both the build and the machine have it.
    pub fn open(kind: DeviceKind) -> Result<Self, Error> {
        match kind {
            DeviceKind::Cpu => Ok(Self::cpu()),
            #[cfg(feature = "wgpu")]
            DeviceKind::Wgpu => Self::wgpu(),
            #[cfg(feature = "cuda")]
            DeviceKind::Cuda => Self::cuda(),
            #[cfg(not(all(feature = "wgpu", feature = "cuda")))]
            _ => Err(Error::DeviceNotBuilt(kind.name())),
        }
    }

    /// The name of the GPU, or `None` for the CPU.
    pub fn adapter(&self) -> Option<&str> {
        self.adapter.as_deref()
    }

    /// Whether this is the CPU.
    pub fn is_cpu(&self) -> bool {
        self.adapter.is_none()
    }

    /// On a GPU, keeps other threads' work out of its one stream. Operations that were interleaved
    /// would fuse into ever new kernels.
    pub(crate) fn turn(&self) -> Option<MutexGuard<'static, ()>> {
        static TURN: Mutex<()> = Mutex::new(());
        (!self.is_cpu()).then(|| TURN.lock())
    }

    /// Runs `work`. burn panics when a GPU is lost or out of memory, and that becomes an error.
    pub(crate) fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        let Some(adapter) = &self.adapter else { return Ok(work()) };
        panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            let cause = message.lines().next().unwrap_or("see above").to_owned();
            Error::DeviceFailed { adapter: adapter.clone(), cause }
        })
    }

    /// The GPU, if it learns as the CPU does. Kernels are compiled on first use, and CUDA's then need more
    /// than the driver: a run must learn that before it writes anything.
    #[cfg(any(feature = "wgpu", feature = "cuda"))]
    fn gpu(burn: tensor::Device) -> Result<Self, String> {
        /// Room for TF32, which keeps 10 of a float's 23 bits.
        const TOLERANCE: f32 = 0.05;
        // By default each thread has a stream, with memory of its own, and a tensor that one has just
        // written can read as zeros on another.
        burn_std::stream::set_policy(burn_std::stream::StreamPolicy::Single);
        let adapter = burn.identity().map_or_else(|| "a GPU".into(), |identity| identity.name);
        let gpu = Self { burn, adapter: Some(adapter) };
        match gpu.guard(|| gpu.gradient_error()).flatten() {
            Ok(error) if error < TOLERANCE => Ok(gpu),
            Ok(error) => {
                Err(format!("a trial step's gradients are {:.0}% off the CPU's", 100.0 * error))
            }
            Err(Error::DeviceFailed { cause, .. }) => Err(format!("a trial step failed: {cause}")),
            Err(other) => Err(other.to_string()),
        }
    }

    #[cfg(feature = "wgpu")]
    fn wgpu() -> Result<Self, Error> {
        use std::sync::LazyLock;
        // An adapter can be set up only once in a process.
        static OPENED: LazyLock<Result<Device, String>> = LazyLock::new(|| {
            let opened = tensor::Device::wgpu_options().init();
            opened.map_err(|error| error.to_string()).and_then(Device::gpu)
        });
        OPENED.clone().map_err(|cause| Error::NoDevice {
            device: "wgpu",
            needs: "a Vulkan, Metal or DirectX 12 driver",
            cause,
        })
    }

    #[cfg(feature = "cuda")]
    fn cuda() -> Result<Self, Error> {
        let found = tensor::Device::enumerate(tensor::DeviceType::Cuda).into_vec();
        let found = found.into_iter().next().ok_or("the driver is missing, or lists no GPU".into());
        found.and_then(Self::gpu).map_err(|cause| Error::NoDevice {
            device: "cuda",
            needs: "NVIDIA's driver, and the CUDA toolkit's nvvm/libdevice/libdevice.10.bc under CUDA_PATH or /usr/local/cuda",
            cause,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_a_gpu_is_an_error_that_names_it() {
        let gpu = Device { adapter: Some("Model 9".into()), ..Device::cpu() };
        assert_eq!(gpu.guard(|| 7).unwrap(), 7);
        let error = gpu.guard(|| panic!("out of memory")).unwrap_err();
        assert!(error.to_string().contains("Model 9 failed (out of memory)"));
    }
}
