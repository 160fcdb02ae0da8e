/// @file
/// `printf` and `assert` in a kernel. As on a GPU, the text appears when the host next waits.
#pragma once

namespace clinic::sim {

/// Puts what the last block printed in a GPU's usual order: a warp's lanes print together.
void order_block_output();

/// Forgets what the last block printed. True if there was anything.
bool drop_block_output();

/// Prints what kernels have printed.
void flush_device_output();

/// Whether kernels have printed text that has not appeared.
bool has_device_output();

}  // namespace clinic::sim
