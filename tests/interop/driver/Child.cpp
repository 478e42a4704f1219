#include "interop/driver/Child.h"

#include "lockscope/base/platform/Platform.h"
#include "support/Testing.h"

#include <QDir>

namespace lockscope::testing {

Child::Child(const QString& program, const QStringList& arguments)
{
    platform::tieToThisThread(m_process);
    QObject::connect(&m_process, &QProcess::readyReadStandardOutput, &m_process, [this] { m_news.notify(); });
    QObject::connect(&m_process, &QProcess::stateChanged, &m_process, [this] { m_news.notify(); });
    m_process.start(program, arguments);
}

Child::~Child()
{
    m_process.kill();
    m_process.waitForFinished();
}

void Child::send(const QByteArray& request)
{
    m_process.write(request + '\n');
}

QByteArray Child::receive(Duration patience)
{
    return await(nextLine(now() + patience));
}

QByteArray Child::ask(const QByteArray& request)
{
    send(request);
    return receive();
}

Task<QByteArray> Child::nextLine(TimePoint deadline)
{
    while (!hasAnswered() && now() < deadline && m_process.state() != QProcess::NotRunning)
        co_await m_news.wait(m_scheduler, deadline);
    if (hasAnswered())
        co_return m_process.readLine().trimmed();
    co_return "error: no answer from " + m_process.program().toUtf8() + '\n' + m_process.readAllStandardError();
}

bool hasRedisson(const QString& version)
{
    return QDir(REDISSON_FOLDER).exists(version + "/classes/Driver.class");
}

std::unique_ptr<Child> startJava(const QString& version, const QString& mainClass)
{
    const auto folder = QDir(REDISSON_FOLDER).filePath(version);
    return std::make_unique<Child>("java", QStringList{"-cp", QString("%1/classes:%1/jars/*").arg(folder), mainClass});
}

} // namespace lockscope::testing
