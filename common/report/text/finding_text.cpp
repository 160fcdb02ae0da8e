#include "report/text/finding_text.hpp"

#include "support/format.hpp"
#include "support/terminal.hpp"

namespace clinic {

std::string to_text(const Finding& finding, bool colour) {
    const Ink ink = finding.severity == Severity::error ? Ink::error : Ink::remark;
    const std::string severity = paint(name_of(finding.severity), ink, colour);
    const std::string place =
        finding.line > 0 ? sformat("{}:{}", finding.file, finding.line) : finding.file;

    std::string text = sformat("{}: {}: {} [{}]\n", place, severity, finding.message, finding.kind);
    if (!finding.source.empty()) text += sformat("{:5} | {}\n", finding.line, finding.source);
    for (const std::string& detail : finding.details) text += sformat("      | {}\n", detail);
    if (!finding.advice.empty()) {
        const std::string lesson =
            finding.lesson.empty() ? "" : sformat(" (lesson {})", finding.lesson);
        text += sformat("      = {}{}\n", finding.advice, lesson);
    }
    return text;
}

}  // namespace clinic
