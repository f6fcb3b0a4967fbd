// Serves the current folder on the loopback address, and prints its port. It stands in for a release page.

#include <QFile>
#include <QTcpServer>
#include <QTcpSocket>

#include <iostream>

int main() {
    QTcpServer server;
    if (!server.listen(QHostAddress::LocalHost)) {
        return 1;
    }
    std::cout << server.serverPort() << '\n' << std::flush;
    while (server.waitForNewConnection(60'000)) {
        QTcpSocket* client = server.nextPendingConnection();
        client->waitForReadyRead();
        QFile file("." + client->readAll().split(' ').value(1));
        client->write(file.open(QIODevice::ReadOnly) ? "HTTP/1.0 200 OK\r\n\r\n" + file.readAll()
                                                     : QByteArray("HTTP/1.0 404 Not Found\r\n\r\n"));
        client->waitForBytesWritten();
        client->close();
    }
}
