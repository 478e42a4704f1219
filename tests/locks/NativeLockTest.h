#pragma once

#include "locks/LockTest.h"

namespace lockscope::testing {

/// For slow tests of what both profiles do with the same code. Each runs once.
class NativeLockTest : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<Profile>("chosenProfile");
        QTest::newRow("native") << Profile::Native;
    }
};

} // namespace lockscope::testing
