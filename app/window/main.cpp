#include "common/ProcessList.h"
#include "common/ServerOptions.h"
#include "lockscope/base/platform/Platform.h"
#include "ui/connect/ProfileDialog.h"
#include "ui/session/Session.h"
#include "ui/shell/LanguageMenu.h"
#include "ui/shell/MainWindow.h"

#include <QApplication>

#include <iostream>

using namespace lockscope;

namespace {

Result<connections::Connection> chosenConnection(app::ServerOptions& options, QWidget& window)
{
    const auto advise = [](const QString& advice) { std::cerr << advice.toStdString() << '\n'; };
    auto connection = options.connection(advise);
    if (connection || options.profilesToChooseFrom().isEmpty())
        return connection;
    ui::ProfileDialog question(options.profilesToChooseFrom(), &window);
    if (question.exec() != QDialog::Accepted)
        return connection;
    options.chooseProfile(question.profile());
    return options.connection(advise);
}

/// A trace hangs up first, since a reader that sleeps would make the server buffer.
void suspend(ui::Session& session)
{
    session.background().stopListening();
    QTimer::singleShot(300ms, &session, platform::suspendThisProcess);
}

int runWindow(ui::Session& session, app::ServerOptions& options, const std::optional<QString>& file)
{
    ui::MainWindow window(session);
    window.show();
    const bool isRecording =
        file && (inspect::Recording::mayBeOne(*file) || file->endsWith(".sqlite") || file->endsWith(".db"));
    if (options.isGiven()) {
        if (const auto connection = chosenConnection(options, window))
            window.connectTo(*connection);
        else
            session.failToConnect(connection.error());
    } else if (const auto& watched = session.watchList().servers(); !file && !watched.empty()) {
        window.showFirstWatchedServer();
    } else if (!isRecording) {
        session.connectToSandbox();
    }
    if (isRecording)
        window.openRecording(*file);
    else if (file)
        window.openScenario(*file);
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv)
{
    platform::startProgram({argv, static_cast<size_t>(argc)});
    // Before the application object, so that --help needs no display.
    CLI::App parser(
        Tr::tr("Inspect and load-test Redis distributed locks. Given no server, it opens on a private sandbox "
               "with sample locks.")
            .toStdString(),
        "lockscope");
    app::ServerOptions options(parser);
    std::optional<QString> file;
    app::addText(parser, "FILE", file,
                 Tr::tr("A recording, or for the Load test page a scenario, a built-in name or a result."));
    if (const auto status = app::parseArguments(parser, argc, argv))
        return *status;
    app::hidePasswordsFromProcessList(argc, argv);

    // Qt would abort.
    if (!platform::hasDisplay()) {
        std::cerr << Tr::tr("lockscope: There is no display. Use lockscope-cli in a terminal.").toStdString() << '\n';
        return app::wrongUsageStatus;
    }

    // Qt sees only the program's name: it hands its arguments to the session manager, and a URL can hold a password.
    int nameOnly = 1;
    const QApplication application(nameOnly, argv);
    QApplication::setApplicationName("lockscope");
    QApplication::setDesktopFileName("lockscope");
    // It outlives the window, so that a second Ctrl-C cannot cut the clean-up short.
    platform::SignalWatcher interruptions;
    interruptions.watchSuspension();
    QObject::connect(&interruptions, &platform::SignalWatcher::received, &application, [](int number) {
        if (!platform::SignalWatcher::isSuspension(number))
            QApplication::exit();
    });

    int status = ui::reopeningStatus;
    while (status == ui::reopeningStatus) {
        const ui::Translation translation(ui::savedLanguage(ui::WindowSettings()));
        ui::Session session;
        QObject::connect(&interruptions, &platform::SignalWatcher::received, &session, [&session](int number) {
            if (platform::SignalWatcher::isSuspension(number))
                suspend(session);
        });
        status = runWindow(session, options, file);
        session.close();
    }
    return status;
}
