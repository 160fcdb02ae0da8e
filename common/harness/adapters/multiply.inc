// Follows a source that defines `multiply`. See worker/adapter.hpp. CMake fills in the type.
extern "C" void clinic_multiply(const void* a, const void* b, void* c, int m, int n, int k) {
    multiply((const @type@*)a, (const @type@*)b, (@type@*)c, m, n, k);
}

// A call to a printing function ends up at one of these if the source has none.
struct ClinicAbsent {};
inline ClinicAbsent print_matrix(...) { return {}; }
inline ClinicAbsent print_list(...) { return {}; }
template <typename Result> constexpr bool clinic_present = true;
template <> constexpr bool clinic_present<ClinicAbsent> = false;

extern "C" bool clinic_print(bool as_list, const void* result, int m, int n) {
    @type@* c = (@type@*)result;
    if (as_list) {
        print_list(c, m * n);
        return clinic_present<decltype(print_list(c, m * n))>;
    }
    print_matrix(c, m, n);
    return clinic_present<decltype(print_matrix(c, m, n))>;
}
