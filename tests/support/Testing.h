#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/async/Future.h"
#include "lockscope/base/async/Scope.h"

#include <QTest>

namespace lockscope::testing {

/// Runs the test class named by the first argument, or all of them. The other arguments go to Qt Test.
/// Settings and data go to a folder that is thrown away. The application object must exist.
int runTests(QStringList arguments = QCoreApplication::arguments());

bool registerTest(const QMetaObject& type, std::function<std::unique_ptr<QObject>()> make);

/// Runs the event loop until a task or a reply is there.
template <typename T>
T await(Task<T> task)
{
    while (!task.isReady())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return task.operator co_await().await_resume();
}

template <typename T>
T await(Future<T> future)
{
    return await([](Future<T> awaited) -> Task<T> { co_return co_await awaited; }(std::move(future)));
}

/// Runs the event loop for a while, for tests of what time does to a lease.
void letPass(Duration duration);

/// Empty on success, so that a comparison prints the message.
template <typename T>
QString errorOf(const Result<T>& result)
{
    return result ? QString() : result.error().message;
}

template <typename T>
std::optional<ErrorCode> codeOf(const Result<T>& result)
{
    return result ? std::nullopt : std::optional(result.error().code);
}

} // namespace lockscope::testing

#define LOCKSCOPE_TEST(Class)                                                                                          \
    const bool registered##Class =                                                                                     \
        lockscope::testing::registerTest(Class::staticMetaObject, [] { return std::make_unique<Class>(); });

#define VERIFY_OK(result) QCOMPARE(lockscope::testing::errorOf(result), QString())
