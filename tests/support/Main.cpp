// The linker takes this only for a test program that has no main of its own.
#include "support/Testing.h"

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return lockscope::testing::runTests();
}
