package plan

import (
	"errors"
	"testing"

	"downhill/internal/scene"
)

func TestOnlyFreshWorkQueuesToBeParsed(t *testing.T) {
	p := newParser()
	for _, link := range []string{"f=x^2+y^4&run=adam,lr:0.1", "surface=bowl&run=adam", "surface=line&data=1,2%0A2,3%0A4,4"} {
		if _, err := p.Parse(scene.ReadQuery(link)); err != nil {
			t.Fatal(err)
		}
	}
	errBusy := errors.New("busy")
	p.Acquire = func() (func(), error) { return nil, errBusy }
	for link, queues := range map[string]bool{
		"f=x^2+y^4&run=adam,lr:0.2,beta1:0.5&run=gd,lr:1":                   false,
		"f=x^2+y^4&run=adam,lr:0.1&start=1,2&steps=9&box=0,1,0,1&view=side": false,
		"surface=bowl&run=adam&tab=step":                                    false,
		"f=x^2+y^6&run=adam,lr:0.1":                                         true,
		"f=x^2+y^4&run=adam":                                                true,
		"f=x^2+y^4":                                                         true,
		"surface=bowl&run=adam&start=1,2":                                   true,
		"surface=line&data=1,2%0A2,3%0A4,4":                                 true,
	} {
		_, err := p.Parse(scene.ReadQuery(link))
		if queues && !errors.Is(err, errBusy) || !queues && err != nil {
			t.Errorf("%s: %v", link, err)
		}
	}
}
