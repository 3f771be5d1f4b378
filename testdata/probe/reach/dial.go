package reach

import (
	"context"
	"errors"

	"example.com/probe/sdk"
)

type connection struct{ session sdk.Session }

// connect reaches so much code that the analysis knows it only by its summary.
func connect(url string) (*connection, error) {
	c := &sdk.Client{URL: url}
	return &connection{sdk.Open(c)}, errors.Join(ping6(c), pong6(c))
}

func ping0(c *sdk.Client) error { return c.Ping(context.Background()) }
func pong0(c *sdk.Client) error { return c.Ping(context.Background()) }
func ping1(c *sdk.Client) error { return errors.Join(ping0(c), pong0(c)) }
func pong1(c *sdk.Client) error { return errors.Join(ping0(c), pong0(c)) }
func ping2(c *sdk.Client) error { return errors.Join(ping1(c), pong1(c)) }
func pong2(c *sdk.Client) error { return errors.Join(ping1(c), pong1(c)) }
func ping3(c *sdk.Client) error { return errors.Join(ping2(c), pong2(c)) }
func pong3(c *sdk.Client) error { return errors.Join(ping2(c), pong2(c)) }
func ping4(c *sdk.Client) error { return errors.Join(ping3(c), pong3(c)) }
func pong4(c *sdk.Client) error { return errors.Join(ping3(c), pong3(c)) }
func ping5(c *sdk.Client) error { return errors.Join(ping4(c), pong4(c)) }
func pong5(c *sdk.Client) error { return errors.Join(ping4(c), pong4(c)) }
func ping6(c *sdk.Client) error { return errors.Join(ping5(c), pong5(c)) }
func pong6(c *sdk.Client) error { return errors.Join(ping5(c), pong5(c)) }
