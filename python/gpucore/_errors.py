"""The exceptions: one for each kind of error that the C libraries report."""


class Error(Exception):
    """Any error of gpucore's."""


class InvalidArgumentError(Error, ValueError):
    """The call is wrong; nothing was done."""


class NoDeviceError(Error):
    """No device matches. The message lists those there are."""


class UnsupportedError(Error, NotImplementedError):
    """The call makes sense, but gpucore or this device cannot do it."""


class BuildError(Error):
    """A program did not compile. The message has the compiler's log."""


class OutOfMemoryError(Error, MemoryError):
    """The device or the host cannot hold what was asked."""


class LaunchError(Error):
    """The driver refused a launch."""


class DeviceLostError(Error):
    """The device is unusable in this process; other devices are not."""


class DriverError(Error):
    """Any other failure of a driver."""


class ForkedError(Error):
    """Drivers were started by this process's parent. Start workers by "spawn" instead."""


# In the order of GpucoreError.
BY_CODE: dict[int, type[Error]] = dict(
    enumerate(
        [
            InvalidArgumentError,
            NoDeviceError,
            UnsupportedError,
            BuildError,
            OutOfMemoryError,
            OutOfMemoryError,
            LaunchError,
            DeviceLostError,
            DriverError,
            ForkedError,
        ]
    )
)
