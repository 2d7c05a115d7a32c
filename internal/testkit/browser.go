package testkit

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"testing"
	"time"
)

// A Browser is one tab of a headless Chromium, driven through its DevTools pipe.
type Browser struct {
	// Requests has the address of all that pages have asked for, and Complaints what they logged or threw.
	Requests, Complaints []string

	t        testing.TB
	commands *os.File
	answers  *bufio.Reader
	session  string
	sent     int
	loads    int
}

type devToolsMessage struct {
	ID     int
	Method string
	Error  struct{ Message string }
	Params struct {
		Request          struct{ URL string }
		Entry            struct{ Text string }
		ExceptionDetails json.RawMessage
	}
	Result struct {
		TargetID, SessionID string
		Result              struct{ Value json.RawMessage }
		ExceptionDetails    json.RawMessage
	}
}

// StartBrowser starts a browser that lives as long as the test.
func StartBrowser(t testing.TB) *Browser {
	t.Helper()
	cmd := exec.Command(Need(t, "chromium"), "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(), "--disable-gpu",
		"--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 { // it does not start as root otherwise
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	b := &Browser{t: t}
	itsInput, commands, err := os.Pipe()
	b.check(err)
	answers, itsOutput, err := os.Pipe()
	b.check(err)
	cmd.ExtraFiles, cmd.Env = []*os.File{itsInput, itsOutput}, append(os.Environ(), "HOME="+t.TempDir())
	b.check(cmd.Start())
	_, _ = itsInput.Close(), itsOutput.Close()
	const patience = 5 * time.Minute // only so that a browser that hangs ends the test
	_ = answers.SetReadDeadline(time.Now().Add(patience))
	t.Cleanup(func() {
		_ = commands.Close() // it ends with its pipe
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		_, _ = cmd.Wait(), answers.Close()
	})
	b.commands, b.answers = commands, bufio.NewReader(answers)
	tab := b.call("Target.createTarget", `{"url":"about:blank"}`).Result.TargetID
	b.session = b.call("Target.attachToTarget", `{"flatten":true,"targetId":`+quoted(tab)+`}`).Result.SessionID
	for _, domain := range []string{"Page", "Network", "Log", "Runtime"} {
		b.call(domain+".enable", "{}")
	}
	return b
}

// Open shows a file, and waits until it has loaded.
func (b *Browser) Open(file string) {
	b.t.Helper()
	before := b.loads
	b.call("Page.navigate", `{"url":`+quoted((&url.URL{Scheme: "file", Path: file}).String())+`}`)
	for b.loads == before || b.Eval("location.protocol + document.readyState") != "file:complete" {
		b.next()
	}
}

// Screen sets the window's width in pixels, and the colour scheme: "light" or "dark".
func (b *Browser) Screen(width int, scheme string) {
	b.t.Helper()
	b.call("Emulation.setDeviceMetricsOverride", fmt.Sprintf(`{"width":%d,"height":800,"deviceScaleFactor":1,"mobile":false}`, width))
	b.call("Emulation.setEmulatedMedia", `{"features":[{"name":"prefers-color-scheme","value":`+quoted(scheme)+`}]}`)
}

// Type replaces the text of an input, as a person does.
func (b *Browser) Type(selector, text string) {
	b.t.Helper()
	b.Eval("(input => { input.focus(); input.select() })(document.querySelector(" + quoted(selector) + "))")
	b.call("Input.insertText", `{"text":`+quoted(text)+`}`)
}

// Eval returns the value of a JavaScript expression as text. It awaits a promise.
func (b *Browser) Eval(expression string) (value string) {
	b.t.Helper()
	answer := b.call("Runtime.evaluate", `{"awaitPromise":true,"expression":`+quoted("Promise.resolve("+expression+").then(String)")+`}`).Result
	if answer.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, answer.ExceptionDetails)
	}
	b.check(json.Unmarshal(answer.Result.Value, &value))
	return value
}

func (b *Browser) call(method, params string) devToolsMessage {
	b.t.Helper()
	b.sent++
	session := ""
	if b.session != "" {
		session = `,"sessionId":` + quoted(b.session)
	}
	_, err := fmt.Fprintf(b.commands, `{"id":%d,"method":%q,"params":%s%s}`+"\x00", b.sent, method, params, session)
	b.check(err)
	for {
		if message := b.next(); message.Error.Message != "" {
			b.t.Fatalf("%s: %s", method, message.Error.Message)
		} else if message.ID == b.sent {
			return message
		}
	}
}

func (b *Browser) next() (message devToolsMessage) {
	b.t.Helper()
	raw, err := b.answers.ReadBytes(0)
	b.check(err)
	b.check(json.Unmarshal(raw[:len(raw)-1], &message))
	switch message.Method {
	case "Page.loadEventFired":
		b.loads++
	case "Network.requestWillBeSent":
		b.Requests = append(b.Requests, message.Params.Request.URL)
	case "Log.entryAdded", "Runtime.exceptionThrown":
		b.Complaints = append(b.Complaints, message.Params.Entry.Text+string(message.Params.ExceptionDetails))
	}
	return message
}

func (b *Browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal("chromium: ", err)
	}
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}
