// Every lesson's executable is this file, with CLINIC_LESSON defined as the lesson's name. It
// includes nothing, because it is compiled once for each lesson.
namespace clinic {
int lesson_main(const char* name, int argc, char** argv);
}

int main(int argc, char** argv) {
    return clinic::lesson_main(CLINIC_LESSON, argc, argv);
}
