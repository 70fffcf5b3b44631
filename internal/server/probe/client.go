// Package probe speaks the socket's protocol as a page does, for tests and the load generator.
package probe

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"nhooyr.io/websocket"

	"downhill/internal/stream/wire"
	"downhill/web/static"
)

// Client is one connection. A context that ends during a call closes it.
type Client struct {
	conn   *websocket.Conn
	buffer bytes.Buffer
}

// Dial connects to the server at an address such as http://localhost:8080. The header may be nil.
func Dial(ctx context.Context, server string, header http.Header) (*Client, error) {
	return DialWith(ctx, http.DefaultClient, server, header)
}

// DialWith is Dial through a given HTTP client.
func DialWith(ctx context.Context, client *http.Client, server string, header http.Header) (*Client, error) {
	options := &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}
	conn, _, err := websocket.Dial(ctx, server+"/socket?release="+static.Release(), options) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return &Client{conn: conn}, nil
}

// Send writes a request.
func (c *Client) Send(ctx context.Context, request wire.Request) error {
	message, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return c.SendRaw(ctx, message)
}

// SendRaw writes any bytes as a message.
func (c *Client) SendRaw(ctx context.Context, message []byte) error {
	return c.conn.Write(ctx, websocket.MessageText, message)
}

// Read returns the frames of the next message.
func (c *Client) Read(ctx context.Context) ([]wire.Frame, error) {
	kind, message, err := c.conn.Read(ctx)
	if err != nil {
		return nil, err
	}
	if kind == websocket.MessageText { // The server is about to close, and the error will say why.
		return c.Read(ctx)
	}
	return wire.Split(message)
}

// Glance returns the next message unsplit, in a buffer that the next call writes over. It waits until Close.
// It spares a load generator the work that would otherwise be measured in place of the server's.
func (c *Client) Glance() ([]byte, error) {
	kind, reader, err := c.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	c.buffer.Reset()
	_, err = c.buffer.ReadFrom(reader)
	if err == nil && kind == websocket.MessageText {
		return c.Glance()
	}
	return c.buffer.Bytes(), err
}

// TurnedAway reports whether a read failed because the server had no room for another page.
func TurnedAway(err error) bool { return websocket.CloseStatus(err) == websocket.StatusTryAgainLater }

// Close hangs up with no goodbye.
func (c *Client) Close() { _ = c.conn.CloseNow() }
