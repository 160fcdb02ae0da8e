#include "harness/timings.hpp"

#include <iomanip>
#include <sstream>

namespace clinic::bench {
namespace {

void write(std::ostream& out, const std::vector<double>& samples) {
    out << samples.size();
    for (const double sample : samples) out << ' ' << sample;
    out << '\n';
}

void read(std::istream& in, std::vector<double>& samples) {
    std::size_t count = 0;
    in >> count;
    for (double sample = 0; samples.size() < count && in >> sample;) samples.push_back(sample);
}

}  // namespace

std::string encode(const Timings& timings) {
    std::ostringstream out;
    const Card& card = timings.card;
    out << std::setprecision(17) << std::quoted(card.name) << ' ' << card.architecture << ' '
        << card.multiprocessors << ' ' << card.clock_hertz << ' ' << card.bytes_per_second << ' '
        << card.cache_bytes << ' ' << card.runtime_version << ' ' << card.driver_version << ' '
        << card.cublas_version << '\n';
    for (const Timing& timing : timings.shapes) {
        out << timing.shape.m << ' ' << timing.shape.n << ' ' << timing.shape.k << ' '
            << std::quoted(timing.failure) << '\n';
        write(out, timing.seconds);
        write(out, timing.cublas_seconds);
    }
    return out.str();
}

Timings decode_timings(const std::string& text) {
    std::istringstream in(text);
    Timings timings;
    Card& card = timings.card;
    in >> std::quoted(card.name) >> card.architecture >> card.multiprocessors >> card.clock_hertz >>
        card.bytes_per_second >> card.cache_bytes >> card.runtime_version >> card.driver_version >>
        card.cublas_version;
    for (Shape shape; in >> shape.m >> shape.n >> shape.k;) {
        Timing& timing = timings.shapes.emplace_back();
        timing.shape = shape;
        in >> std::quoted(timing.failure);
        read(in, timing.seconds);
        read(in, timing.cublas_seconds);
    }
    return timings;
}

}  // namespace clinic::bench
