/// @file
/// The host's C++ compiler, and the options that make its code visible to the simulator.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace clinic::sim {

/// What a file is compiled as.
enum class Language { c, cpp, cuda };

/// How the sources of one program are read.
struct Dialect {
    int standard = 17;           ///< Of C++. nvcc's default is 17.
    bool plain_vectors = false;  ///< `float4` and its kin are aggregates. See clinic/vectors.h.
    /// Have the compiler report a pointer that is not aligned for its type. That costs time, and
    /// only types that ask for an alignment need it.
    bool aligned_types = false;
};

/// g++ or clang++.
class Compiler {
public:
    /// Takes the one that CLINIC_CXX names, else the one that built us, else one on the PATH.
    /// Its own temporary files go into `scratch`. Throws MachineFault if there is none.
    explicit Compiler(std::filesystem::path scratch);

    /// Compiles one file, with further `options`. The result's `err` has the messages, and a line
    /// of dots and a path for each header that was read.
    [[nodiscard]] ProcessResult compile(const std::filesystem::path& source, Language language,
                                        const std::vector<std::string>& options) const;

    /// Like compile(), but only expands the macros. The text is the result's `out`.
    [[nodiscard]] ProcessResult preprocess(const std::filesystem::path& source, Language language,
                                           const std::vector<std::string>& options) const;

    /// Holds for all that is compiled from now on.
    void set_dialect(const Dialect& dialect) { dialect_ = dialect; }

    /// Links objects with the simulator. The messages are in the result's `err`.
    [[nodiscard]] ProcessResult link(const std::vector<std::filesystem::path>& objects,
                                     const std::filesystem::path& executable,
                                     const std::vector<std::string>& options = {}) const;

    /// Throws MachineFault if a failure of the above is not the source's. It finds out by building
    /// a small right program, with the `objects` of ours that the source was to be linked with.
    void throw_if_at_fault(const ProcessResult& failure,
                           std::vector<std::filesystem::path> objects = {}) const;

private:
    bool try_program(const std::string& program, ProcessResult& answer);
    [[nodiscard]] std::vector<std::string> instrumentation() const;
    [[nodiscard]] std::vector<std::string> language_options(Language language) const;
    [[nodiscard]] ProcessResult run(std::vector<std::string> arguments) const;

    std::filesystem::path scratch_;
    std::string program_;
    Dialect dialect_;
    bool clang_ = false;
    int version_ = 0;
};

}  // namespace clinic::sim
