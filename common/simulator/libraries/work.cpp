#include "simulator/libraries/work.hpp"

#include <algorithm>
#include <cstdlib>

#include "simulator/runtime/call.hpp"
#include "simulator/runtime/clocks.hpp"
#include "simulator/runtime/streams.hpp"

namespace clinic::sim {
namespace {

OperandFlaw flaw_of(const LibraryOperand& operand) {
    const Region* region = operand.region;
    if (region == nullptr)
        return on_host_stack(operand.address) ? OperandFlaw::not_device : OperandFlaw::wild;
    if (region->space == Space::host || (region->space == Space::variable && !region->on_device))
        return OperandFlaw::not_device;
    if (region->freed) return OperandFlaw::freed;
    if (operand.address % element_size(operand.type) != 0) return OperandFlaw::misaligned;
    return region->holds(operand.begin(), operand.span()) ? OperandFlaw::none
                                                          : OperandFlaw::too_small;
}

/// What waiting for the work brings to light. As in a kernel, freed memory is used unpunished.
cudaError_t fault_of(const LibraryWork& work) {
    for (const LibraryOperand& operand : work.operands) {
        if (operand.flaw == OperandFlaw::misaligned) return cudaErrorMisalignedAddress;
        if (!operand.is_reachable() && operand.flaw != OperandFlaw::freed)
            return cudaErrorIllegalAddress;
    }
    return cudaSuccess;
}

std::uint64_t elements_in(const LibraryWork& work) {
    std::uint64_t count = 0;
    for (const LibraryOperand& operand : work.operands)
        count += operand.rows * operand.cols * operand.batches;
    return count;
}

}  // namespace

std::uintptr_t LibraryOperand::begin() const {
    return address + std::min<std::int64_t>(0, (batches - 1) * batch_step) * element_size(type);
}

std::size_t LibraryOperand::span() const {
    // In floating point, since sizes that were never set may overflow any integer.
    constexpr double beyond_any_memory = 0x1p52;
    const double elements =
        1.0 * (batches - 1) * std::abs(1.0 * batch_step) + 1.0 * (cols - 1) * col_step + 1.0 * rows;
    return static_cast<std::size_t>(std::min(elements, beyond_any_memory)) * element_size(type);
}

bool LibraryOperand::is_dense() const {
    return (cols == 1 || col_step <= rows) &&
           (batches == 1 || std::abs(batch_step) <= (cols - 1) * col_step + rows);
}

bool LibraryOperand::is_reachable() const {
    if (flaw != OperandFlaw::too_small)
        return flaw == OperandFlaw::none || flaw == OperandFlaw::not_host ||
               flaw == OperandFlaw::wrong_type;
    return region->is_near(begin()) && region->is_near(begin() + span() - 1);
}

void LibraryOperand::for_each_stretch(
    const std::function<void(std::uintptr_t, std::size_t)>& visit) const {
    if (is_dense()) return visit(begin(), span());
    const std::size_t each = element_size(type);
    for (std::int64_t batch = 0; batch < batches; ++batch) {
        for (std::int64_t col = 0; col < cols; ++col)
            visit(address + (batch * batch_step + col * col_step) * each, rows * each);
    }
}

LibraryOperand examined(LibraryOperand operand) {
    operand.region = region_near(operand.address);
    operand.flaw = flaw_of(operand);
    return operand;
}

bool LibraryWork::is_flawed() const {
    return std::any_of(operands.begin(), operands.end(), [](const LibraryOperand& operand) {
        return operand.flaw != OperandFlaw::none;
    });
}

bool submit_work(const LibraryWork& work, cudaStream_t stream, const char* failure,
                 const std::function<void()>& compute) {
    const StoppedClocks meanwhile;
    const InLibrary library(work.name, failure);
    const auto body = [&] {
        Stream* queue = find_stream(stream);
        if (queue == nullptr) return cudaErrorInvalidResourceHandle;
        for (const LibraryOperand& operand : work.operands) {
            if (operand.region != nullptr && operand.kind != OperandKind::table)
                operand.region->learn_type(type_name(operand.type).data());
        }
        begin_operation(*queue, work.name, current_call().site);
        notify(&Observer::on_library_work, work);
        const bool runs = std::all_of(work.operands.begin(), work.operands.end(),
                                      std::mem_fn(&LibraryOperand::is_reachable));
        if (runs) compute();
        end_operation(made_up_seconds(runs ? elements_in(work) : 0), fault_of(work));
        return cudaSuccess;
    };
    return call(work.name, body, Needs::kernels) == cudaSuccess;
}

void refuse_call(const LibraryRefusal& refusal) {
    const InLibrary library(refusal.name, refusal.status);
    call(refusal.name, [&] {
        notify(&Observer::on_refused_call, refusal);
        return cudaErrorInvalidValue;
    });
}

}  // namespace clinic::sim
