#include "simulator/driver/source_line.hpp"

#include "support/text.hpp"

namespace clinic::sim {

Finding SourceLine::finding(Severity severity, std::string kind, std::string message,
                            std::string advice) const {
    Finding finding;
    finding.kind = std::move(kind);
    finding.severity = severity;
    finding.message = std::move(message);
    finding.advice = std::move(advice);
    if (file == nullptr) return finding;
    finding.file = file->name;
    finding.line = number;
    const std::vector<std::string_view> lines = split_lines(file->text);
    if (number >= 1 && number <= std::ssize(lines)) finding.source = lines[number - 1];
    return finding;
}

}  // namespace clinic::sim
