#include "interop/driver/Child.h"
#include "support/Testing.h"

int main(int argc, char** argv)
{
    using namespace lockscope::testing;
    constexpr int skipped = 77;

    const QCoreApplication application(argc, argv);
    if (hasRedisson(OLDEST_REDISSON) && hasRedisson(MAPPING_REDISSON) && hasRedisson(NEWEST_REDISSON))
        return runTests();
    qWarning("These tests need Redisson. Run scripts/prepare-redisson where Maven Central can be reached.");
    return qgetenv("CI") == "true" ? 1 : skipped;
}
