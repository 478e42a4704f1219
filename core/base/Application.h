#pragma once

#include <QCoreApplication>

#include <memory>

namespace lockscope {

/// Says nothing. Newer versions of Qt warn as they switch from the C locale to UTF-8, and cron would mail that after
/// every run. Both arguments must outlive it.
[[nodiscard]] inline std::unique_ptr<QCoreApplication> makeQuietApplication(int& count, char** arguments)
{
    const auto handler = qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    auto application = std::make_unique<QCoreApplication>(count, arguments);
    qInstallMessageHandler(handler);
    return application;
}

} // namespace lockscope
