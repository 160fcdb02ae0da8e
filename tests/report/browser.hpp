/// @file
/// A page as a browser shows it.
#pragma once

#include <unistd.h>

#include <optional>
#include <string>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace clinic::test {

/// The page after Chromium has run its scripts, or nothing if there is no Chromium.
inline std::optional<std::string> rendered(const std::string& html) {
    const TemporaryDirectory folder;
    replace_file(folder.path() / "page.html", html);
    Command command;
    command.arguments = {"chromium",
                         "--headless",
                         "--disable-gpu",
                         "--disable-quic",
                         "--no-first-run",
                         "--disable-background-networking",
                         "--disable-component-update",
                         "--disable-sync",
                         "--dump-dom",
                         "--user-data-dir=" + (folder.path() / "profile").string(),
                         "file://" + (folder.path() / "page.html").string()};
    if (geteuid() == 0) command.arguments.emplace_back("--no-sandbox");
    command.timeout_seconds = 120;
    try {
        return run_process(command).out;
    } catch (const CannotRun&) {
        return {};
    }
}

}  // namespace clinic::test
