/// @file
/// What the calls of all libraries share. A call says which memory it uses, and is then queued and
/// watched like a launch.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "simulator/libraries/gemm.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::sim {

/// What is wrong with an operand.
enum class OperandFlaw {
    none,        ///< Nothing.
    wild,        ///< It is null, or points to no memory that the program has.
    not_device,  ///< The device is to use it, and it is the host's.
    not_host,    ///< The host is to use it, and it is the device's.
    freed,       ///< Its region has been freed.
    too_small,   ///< It does not fit in its region.
    misaligned,  ///< Its address is no multiple of an element's size.
    wrong_type,  ///< It is a factor whose bits mean another number in the call's type.
};

/// What an operand is to its call.
enum class OperandKind {
    matrix,  ///< Stored by columns.
    vector,  ///< A matrix of one row.
    factor,  ///< One number: alpha or beta.
    table,   ///< The pointers to a batch's matrices.
};

/// Memory that a call uses. Steps count elements.
struct LibraryOperand {
    const char* role = "";                     ///< Its name in the library's manual, such as "A".
    OperandKind kind = OperandKind::matrix;    ///< What it is.
    std::uintptr_t address = 0;                ///< The pointer that the call was given.
    ElementType type = ElementType::float32;   ///< What it holds.
    std::int64_t rows = 1;                     ///< The elements in a column.
    std::int64_t cols = 1;                     ///< The number of columns.
    std::int64_t col_step = 1;                 ///< From one column to the next.
    std::int64_t batches = 1;                  ///< How many such matrices there are.
    std::int64_t batch_step = 0;               ///< From one to the next.
    bool read = true;                          ///< The call reads it.
    bool written = false;                      ///< The call writes it.
    Region* region = nullptr;                  ///< What it points into, if anything.
    OperandFlaw flaw = OperandFlaw::none;      ///< What is wrong with it.
    std::optional<ElementType> declared = {};  ///< Set if it was passed as another type.

    /// Its lowest address.
    [[nodiscard]] std::uintptr_t begin() const;
    /// The bytes from there to the end of its last element.
    [[nodiscard]] std::size_t span() const;
    /// Whether it uses all of those.
    [[nodiscard]] bool is_dense() const;
    /// Whether the device can use it with no fault, if only in the margins of its region.
    [[nodiscard]] bool is_reachable() const;
    /// Calls `visit` with the address and the bytes of each stretch that it uses.
    void for_each_stretch(const std::function<void(std::uintptr_t, std::size_t)>& visit) const;

    /// Equal when all its members are.
    bool operator==(const LibraryOperand&) const = default;
};

/// An operand for the device, with its region and its flaw filled in.
LibraryOperand examined(LibraryOperand operand);

/// A product, as its call states it: with matrices that are stored by columns.
struct LibraryProduct {
    ProductSpec spec;                         ///< What it computes.
    std::vector<ProductAddresses> addresses;  ///< One, or one for each entry of a batch's tables.
    bool a_transposed = false;                ///< The call asks for the transpose of A.
    bool b_transposed = false;                ///< The call asks for the transpose of B.
    bool of_vectors = false;                  ///< B and C are vectors.
};

/// A call that queues work.
struct LibraryWork {
    const char* name = "";                      ///< Such as "cublasSgemm".
    std::vector<LibraryOperand> operands = {};  ///< All the memory that it uses.
    std::optional<LibraryProduct> product{};    ///< Set if it is a product.

    /// Whether one of its operands has a flaw.
    [[nodiscard]] bool is_flawed() const;
};

/// A call that a library turns down.
struct LibraryRefusal {
    const char* name = "";    ///< Such as "cublasSgemm".
    const char* status = "";  ///< The name of what it returns.
    std::string reason;       ///< Such as "lda is 4, but must be at least 8".
    std::string advice = {};  ///< The rule that it breaks, if the reason does not say.
    bool is_product = false;  ///< It would have been a product.
};

/// Queues work in a stream, tells the observers, and runs `compute` unless the device would fault.
/// Returns false if nothing could be queued, for which the call returns the status named `failure`.
bool submit_work(const LibraryWork& work, cudaStream_t stream, const char* failure,
                 const std::function<void()>& compute);

/// Tells the observers of a call that fails for its arguments.
void refuse_call(const LibraryRefusal& refusal);

}  // namespace clinic::sim
