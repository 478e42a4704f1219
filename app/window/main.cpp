#include "common/ServerOptions.h"
#include "lockscope/base/Platform.h"
#include "ui/session/Session.h"
#include "ui/shell/MainWindow.h"

#include <QApplication>
#include <QFile>

#include <iostream>

using namespace lockscope;

int main(int argc, char** argv)
{
    // Before the application object, so that --help needs no display.
    CLI::App parser(
        Tr::tr("Inspect and load-test Redis distributed locks. Without --url, it opens on a private sandbox "
               "with sample locks.")
            .toStdString(),
        "lockscope");
    app::ServerOptions options(parser);
    std::optional<std::string> scenario;
    app::addText(parser, "SCENARIO", scenario, Tr::tr("A scenario file or built-in name, for the Load test page."));
    if (const auto status = app::parseArguments(parser, argc, argv))
        return *status;

    // Qt would abort.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        std::cerr << Tr::tr("lockscope: There is no display. Use lockscope-cli in a terminal.").toStdString() << '\n';
        return app::wrongUsageStatus;
    }

    // Qt sees only the program's name: it hands its arguments to the session manager, and a URL can hold a password.
    int nameOnly = 1;
    const QApplication application(nameOnly, argv);
    QApplication::setApplicationName("lockscope");
    // It outlives the window, so that a second Ctrl-C cannot cut the clean-up short.
    const platform::SignalWatcher interruptions;
    QObject::connect(&interruptions, &platform::SignalWatcher::received, &application, [] { QApplication::exit(); });

    ui::Session session;
    ui::MainWindow window(session);
    if (!options.isGiven())
        session.connectToSandbox();
    else if (const auto server = options.server())
        session.connectTo(*server);
    else
        session.failToConnect(server.error());
    if (scenario)
        window.openScenario(QFile::decodeName(scenario->c_str()));

    window.show();
    return QApplication::exec();
}
