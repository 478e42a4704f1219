#include "cli/output/Prompts.h"

#include <iostream>

namespace lockscope::cli {

bool hasTerminalToAskOn()
{
    return platform::isTerminal(fileno(stdin));
}

Task<QByteArray> typedLine(Context context)
{
    AsyncEvent typed;
    const QSocketNotifier input(fileno(stdin), QSocketNotifier::Read);
    QObject::connect(&input, &QSocketNotifier::activated, &input, [&typed] { typed.notify(); });
    std::string line;
    if (co_await typed.wait(context.scheduler, never, context.stop) != Wake::Stopped)
        std::getline(std::cin, line);
    co_return QByteArray::fromStdString(line);
}

QString yesOrNo(const QString& question)
{
    return Tr::tr("%1 [y/N] ").arg(question);
}

Task<bool> typedYes(Context context, QString question)
{
    context.console.ask(yesOrNo(question));
    const auto answer = (co_await typedLine(context)).trimmed().toLower();
    co_return answer == "y" || answer == "yes";
}

Task<QByteArray> typedPassword(Context context, QString question)
{
    const platform::HiddenTyping hidden;
    context.console.ask(question);
    auto password = co_await typedLine(context);
    context.console.say({});
    co_return password;
}

} // namespace lockscope::cli
