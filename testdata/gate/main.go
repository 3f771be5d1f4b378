// Gate is the host: it sets the adapter up, and calls a tool.
package main

import (
	"fmt"
	"os"

	"example.com/gate/tools"
)

func main() {
	factory := tools.Factory{
		URL:  os.Getenv("ACME_URL"),
		Host: tools.HostResolvers{Post: post},
	}
	fmt.Println(factory.ToHostTool(&tools.ToolHandle{Slug: "search"}).Call("{}"))
}

func post(url, body string) (string, error) { return send(url, body) }

// send stands for an HTTP request.
func send(_, body string) (string, error) { return body, nil }
