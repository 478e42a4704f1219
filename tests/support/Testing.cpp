#include "support/Testing.h"

#include <QTemporaryDir>

namespace lockscope::testing {

namespace {

auto& registry()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

Task<> pass(Scheduler& scheduler, Duration duration)
{
    co_await sleepFor(scheduler, duration);
}

} // namespace

bool registerTest(const QMetaObject& type, std::function<std::unique_ptr<QObject>()> make)
{
    return registry().emplace(QString::fromLatin1(type.className()).section("::", -1), std::move(make)).second;
}

int runTests(QStringList arguments)
{
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qunsetenv("REDISCLI_AUTH");
    // Seeded, so that a failure comes back. Set RC_PARAMS to explore.
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");

    const auto wanted = arguments.value(1).startsWith("Test") ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !registry().contains(wanted))
        qFatal("There is no test class %s", qPrintable(wanted));

    int failures = 0;
    for (const auto& [name, make] : registry()) {
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(make().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

void letPass(Duration duration)
{
    Scheduler scheduler;
    await(pass(scheduler, duration));
}

} // namespace lockscope::testing
