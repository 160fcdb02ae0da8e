#include "checker/shadow/async_shadow.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <span>

namespace clinic::checker {
namespace {

using sim::Touch;

/// TMA and wgmma move whole granules. Only `cp.async` writes less.
constexpr std::size_t granule_bytes = 16;
constexpr std::size_t cell_bytes = 4;

/// Operations by their numbers, from 1.
struct Granule {
    std::array<std::uint32_t, granule_bytes / cell_bytes> writers{};  // Of each word.
    std::array<std::uint32_t, 4> readers{};                           // The last of each queue.
};

struct AsyncShadows {
    std::deque<sim::AsyncWork> works;
    std::map<std::size_t, std::vector<Granule>> by_region;
};

/// Looks at one access, by a thread or by the newest operation.
class Inspection {
public:
    Inspection(const Shadow& shadow, const sim::Access& access, AsyncShadows& all)
        : shadow_(shadow),
          access_(access),
          works_(all.works),
          known_(sim::vector_clock_of(sim::running->number)),
          number_(sim::async_work != nullptr ? all.works.size() : 0) {}

    void run(std::vector<Granule>& granules) {
        const std::size_t begin = access_.address - access_.region->base;
        const std::size_t end = begin + access_.bytes;
        granules.resize(std::max(granules.size(), end / granule_bytes + 1));
        for (std::size_t at = begin; at < end;) {
            const std::size_t next = std::min(end, (at / granule_bytes + 1) * granule_bytes);
            visit(granules[at / granule_bytes], at, next);
            at = next;
        }
    }

private:
    [[nodiscard]] bool writes() const { return access_.touch != Touch::read; }
    [[nodiscard]] const sim::AsyncWork& work(std::uint32_t number) const {
        return works_[number - 1];
    }

    bool is_at_work(std::uint32_t number) {
        if (number == 0 || number == number_ || number == last_done_) return false;
        if (!work(number).is_done_for(known_)) return true;
        last_done_ = number;
        return false;
    }

    void clash(const ConflictSide& earlier, bool was_empty) const {
        const ConflictSide later{{sim::running->number, access_.code, sim::order.now},
                                 number_ != 0 ? &work(number_) : nullptr,
                                 writes()};
        on_async_conflict({access_, later, earlier, was_empty});
    }

    void visit(Granule& granule, std::size_t begin, std::size_t end) {
        const auto writers = std::span(granule.writers)
                                 .subspan(begin % granule_bytes / cell_bytes,
                                          (end - 1) / cell_bytes - begin / cell_bytes + 1);
        const bool by_threads = writers[0] == 0;
        const bool empty =
            by_threads &&
            shadow_.writes.as<AccessRecord>()[begin >> shadow_.cell_bits].time < sim::order.block;
        for (const std::uint32_t reader : granule.readers) {
            if (writes() && is_at_work(reader)) clash({work(reader).start, &work(reader)}, empty);
        }
        if (number_ != 0 && (writes() || by_threads)) check_threads(begin, end, empty);
        for (std::uint32_t& writer : writers) {
            if (is_at_work(writer)) clash({work(writer).start, &work(writer), true}, false);
            if (writes()) writer = number_;
        }
        if (number_ == 0 || writes()) return;
        if (empty) on_blind_read(access_);
        add_reader(granule);
    }

    /// Holds an operation against what threads have done to these bytes themselves.
    void check_threads(std::size_t begin, std::size_t end, bool empty) const {
        const auto is_unordered = [](const AccessRecord& record) {
            return record.time >= sim::order.block &&
                   !sim::happens_before(record.thread, record.time);
        };
        const auto party = [](const AccessRecord& record) {
            return ConflictSide{{record.thread, record.code(), record.time},
                                nullptr,
                                record.touch() != Touch::read};
        };
        for (std::size_t cell = begin >> shadow_.cell_bits; cell < end >> shadow_.cell_bits;
             ++cell) {
            const AccessRecord& write = shadow_.writes.as<AccessRecord>()[cell];
            if (is_unordered(write)) clash(party(write), false);
            if (writes()) {
                for (const AccessRecord& read :
                     std::span(shadow_.reads.as<AccessRecord>() + 2 * cell, 2)) {
                    if (is_unordered(read)) clash(party(read), empty);
                }
            } else if (write.time >= sim::order.block && write.touch() != Touch::land &&
                       !sim::happens_before_proxy_fence(write.thread, write.time)) {
                on_unfenced_write(access_, write);
            }
        }
    }

    void add_reader(Granule& granule) {
        const sim::Epoch mine = work(number_).done;
        std::uint32_t* place = &granule.readers.back();
        for (std::uint32_t& reader : granule.readers) {
            if (reader != 0 && work(reader).done.agent == mine.agent) {
                if (work(reader).done.count < mine.count) reader = number_;
                return;
            }
            if (reader == 0 || work(reader).is_done_for(known_)) place = &reader;
        }
        *place = number_;
    }

    const Shadow& shadow_;
    const sim::Access& access_;
    const std::deque<sim::AsyncWork>& works_;
    const sim::DenseVectorClock& known_;
    std::uint32_t number_;  // 0 for the thread itself.
    std::uint32_t last_done_ = 0;
};

}  // namespace

void begin_async_shadow(const sim::AsyncWork& work) {
    sim::for_residents<AsyncShadows>().works.push_back(work);
}

void shadow_async_access(Shadow& shadow, const sim::Access& access) {
    auto& all = sim::for_residents<AsyncShadows>();
    if (all.works.empty()) return;  // An experiment has no observers.
    // From now on, shadow_access() sends each access here. Shared memory has no other spans.
    shadow.last_span = std::numeric_limits<sim::Time>::max();
    Inspection(shadow, access, all).run(all.by_region[access.region->id]);
}

void check_async_shadow(Shadow& shadow, const sim::Access& access) {
    auto& all = sim::for_residents<AsyncShadows>();
    if (const auto found = all.by_region.find(access.region->id); found != all.by_region.end()) {
        Inspection(shadow, access, all).run(found->second);
    } else {
        shadow.last_span = 0;
    }
}

}  // namespace clinic::checker
